"""A client for version 2 of the Frankfurter API."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import httpx
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

Origin = Literal["ecb", "blended"]

TIMEOUT_SECONDS = 15


class UnavailableError(Exception):
    """The service gave no usable answer."""


class Rate(BaseModel):
    date: date
    base: Literal["EUR"]
    quote: str
    rate: Annotated[Decimal, Field(gt=0)]


class Frankfurter:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix("/v1").removesuffix("/v2") + "/v2/rates"
        self.http = httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=True)

    def rates(self, currency: str, first: date, last: date, origin: Origin) -> dict[date, Decimal]:
        """Units for one euro. Any other base would come back rounded."""
        query = {"base": "EUR", "quotes": currency, "from": str(first), "to": str(last)}
        reply = self._get(query | ({"providers": "ECB"} if origin == "ecb" else {}))
        # It has no data, or does not know the currency.
        if reply.status_code in (404, 422) and "json" in reply.headers.get("content-type", ""):
            return {}
        if not reply.is_success:
            raise UnavailableError(f"it answered {reply.status_code}")
        try:
            rates = TypeAdapter(list[Rate]).validate_json(reply.content)
        except ValidationError:
            raise UnavailableError("its answer is not a list of rates") from None
        # Where the first day has no rate, it adds an earlier one.
        return {rate.date: rate.rate for rate in rates if rate.quote == currency and first <= rate.date <= last}

    @retry(
        retry=retry_if_exception_type(UnavailableError),
        stop=stop_after_attempt(3),
        wait=wait_exponential(multiplier=0.5, exp_base=4),
        reraise=True,
    )
    def _get(self, query: dict[str, str]) -> httpx.Response:
        try:
            reply = self.http.get(self.url, params=query)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnavailableError(type(error).__name__) from None
        if reply.is_server_error or reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise UnavailableError(f"it answered {reply.status_code}")
        return reply
