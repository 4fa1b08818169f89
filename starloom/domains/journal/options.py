"""The journal's key in starloom.yml. docs/payments.md describes it."""

from typing import Literal

Account = Literal[
    "sales", "tax", "prepaid", "customers", "paypal", "stripe", "bank", "in_transit", "fees", "exchange", "unmatched"
]

KEYS: dict[str, object] = {"accounts": (dict[Account, str], {})}
