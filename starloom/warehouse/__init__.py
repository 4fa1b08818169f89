"""Where the data lives: the working file, the targets, and the build state. Start at state.py."""

from pathlib import Path

from loaders import sql

SQL = sql.statements(Path(__file__).with_name("statements.sql"))
