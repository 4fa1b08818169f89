"""Temporary: these names have moved to the domains."""

from starloom.domains.shop.demo import write_shop  # noqa: F401
