"""Moved to starloom/destinations/mysql/session.py."""

from starloom.destinations.mysql.session import certificate_authority, session_statements, table_definition

__all__ = ["certificate_authority", "session_statements", "table_definition"]
