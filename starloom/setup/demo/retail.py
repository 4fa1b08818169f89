"""Temporary: these names have moved to the domains."""

from starloom.domains.retail.demo import write_retail  # noqa: F401
