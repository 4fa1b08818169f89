"""A client for version 2 of the Frankfurter API, which serves exchange rates."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import httpx
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from tenacity import retry, retry_if_exception_type

from loaders.errors import FaultError
from loaders.landing.sync import BACKOFF, THREE_ATTEMPTS

Origin = Literal["ecb", "blended"]
"""Where a rate is from: the ECB alone, or Frankfurter's blend of its providers."""

Span = tuple[date, date]
"""A first day and a last."""
TIMEOUT_SECONDS = 15


class UnavailableError(FaultError):
    """The service gave no usable answer."""


class Rate(BaseModel):
    """One item of the API's reply: the units of the currency `quote` for one euro on a day."""

    date: date
    base: Literal["EUR"]
    quote: str
    rate: Annotated[Decimal, Field(gt=0)]


def fetch_rates(url: str, currency: str, origin: Origin, spans: list[Span]) -> Iterator[dict[date, Decimal]]:
    """A currency's units per euro by day, for each span in turn. Any other base would come back rounded.

    The service's `url` may end in /v1 or /v2.
    """
    url = url.rstrip("/").removesuffix("/v1").removesuffix("/v2") + "/v2/rates"
    with httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=True) as http:
        for first, last in spans:
            query = {"base": "EUR", "quotes": currency, "from": str(first), "to": str(last)}
            rates = _rates_in(_get(http, url, query | ({"providers": "ECB"} if origin == "ecb" else {})))
            # Keep only the days asked for: where the first has no rate, the service adds an earlier one.
            yield {rate.date: rate.rate for rate in rates if rate.quote == currency and first <= rate.date <= last}


def _rates_in(response: httpx.Response) -> list[Rate]:
    # This means that the service does not know the currency. Only a wrong path gives 404.
    if response.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
        return []
    if not response.is_success:
        raise UnavailableError("rate_service_refused", status=response.status_code)
    try:
        return TypeAdapter(list[Rate]).validate_json(response.content)
    except ValidationError:
        raise UnavailableError("rate_service_garbled") from None


@retry(retry=retry_if_exception_type(UnavailableError), stop=THREE_ATTEMPTS, wait=BACKOFF, reraise=True)
def _get(http: httpx.Client, url: str, query: dict[str, str]) -> httpx.Response:
    """Sends a request, and sends it again after a network error, a 5xx or a 429."""
    try:
        response = http.get(url, params=query)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise UnavailableError("rate_service_unreachable", kind=type(error).__name__) from None
    if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise UnavailableError("rate_service_refused", status=response.status_code)
    return response
