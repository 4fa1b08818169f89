"""A client for version 2 of the Frankfurter API, which serves exchange rates."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import httpx
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from loaders.errors import FaultError

Origin = Literal["ecb", "blended"]
"""Where a rate is from: the ECB alone, or Frankfurter's blend of its providers."""

TIMEOUT_SECONDS = 15


class UnavailableError(FaultError):
    """The service gave no usable answer."""


class Rate(BaseModel):
    """One item of the API's reply: the units of the currency `quote` for one euro on a day."""

    date: date
    base: Literal["EUR"]
    quote: str
    rate: Annotated[Decimal, Field(gt=0)]


class Frankfurter:
    """An HTTP client for the service at `url`, which may end in /v1 or /v2."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix("/v1").removesuffix("/v2") + "/v2/rates"
        self.http = httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=True)

    def rates(self, currency: str, first: date, last: date, origin: Origin) -> dict[date, Decimal]:
        """A currency's units per euro, by day from `first` to `last`. Any other base would come back rounded."""
        query = {"base": "EUR", "quotes": currency, "from": str(first), "to": str(last)}
        response = self._get(query | ({"providers": "ECB"} if origin == "ecb" else {}))
        # This means that the service does not know the currency. Only a wrong path gives 404.
        if response.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
            return {}
        if not response.is_success:
            raise UnavailableError("rate_service_refused", status=response.status_code)
        try:
            rates = TypeAdapter(list[Rate]).validate_json(response.content)
        except ValidationError:
            raise UnavailableError("rate_service_garbled") from None
        # Keep only the days asked for: where the first has no rate, the service adds an earlier one.
        return {rate.date: rate.rate for rate in rates if rate.quote == currency and first <= rate.date <= last}

    @retry(
        retry=retry_if_exception_type(UnavailableError),
        stop=stop_after_attempt(3),
        wait=wait_exponential(multiplier=0.5, exp_base=4),
        reraise=True,
    )
    def _get(self, query: dict[str, str]) -> httpx.Response:
        """Sends a request, with up to three attempts after a network error, a 5xx or a 429."""
        try:
            response = self.http.get(self.url, params=query)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnavailableError("rate_service_unreachable", kind=type(error).__name__) from None
        if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise UnavailableError("rate_service_refused", status=response.status_code)
        return response
