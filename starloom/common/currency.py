"""A currency's code, as an option of starloom.yml."""

from typing import Annotated

from pydantic import StringConstraints

CurrencyCode = Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_upper=True)]
