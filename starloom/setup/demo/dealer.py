"""Temporary: these names have moved to the domains."""

from starloom.domains.dealer.demo import write_car_details, write_crm, write_sales  # noqa: F401
