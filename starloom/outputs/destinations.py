"""Renamed to paths.py."""

from starloom.outputs.paths import check_page_path as check_page_destination

__all__ = ["check_page_destination"]
