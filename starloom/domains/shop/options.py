"""The keys that the shop's sources have in starloom.yml. docs/config.md describes them."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from loaders.catalog import plain
from loaders.options import CurrencyCode, Duration, FileOptions, SourceOptions

StatusClass = Literal["open", "complete", "cancelled", "refunded"]
FixedRate = Annotated[Decimal, Field(ge=Decimal("1e-12"), lt=10**6)]
Amount = Annotated[Decimal, Field(gt=0, lt=10**14, decimal_places=4)]


class OpenCartOptions(SourceOptions):
    kind_column = "shop"

    status_classes: dict[int, StatusClass] = Field(default={})
    refunds: dict[int, dict[date, Amount]] = Field(default={})
    """The amounts that were refunded, as charged, by order and then by day."""
    contacts: bool = False
    close_after: Duration = Field(default=timedelta(days=5), le=timedelta(days=366))


class CostOptions(SourceOptions):
    currency: CurrencyCode | None = None


class RatesOptions(FileOptions):
    url: str | None = Field(default=None, repr=False)
    fixed: dict[CurrencyCode, FixedRate] = Field(default={})

    @model_validator(mode="after")
    def is_usable(self) -> Self:
        if self.fixed.get("EUR", 1) != 1:
            raise ValueError("fixed gives EUR for one unit of another currency, so it has no place for EUR")
        if set(map(plain, self.tables)) - {"file"}:
            raise ValueError("tables can name only file. To overrule other rates, give your own in fixed or path")
        if self.url and not self.url.startswith(("https://", "http://", "${")):
            raise ValueError("url must start with https://")
        return self


OPTIONS = {"opencart": OpenCartOptions, "product_costs": CostOptions, "rates": RatesOptions}
