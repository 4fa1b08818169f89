"""The journal, which the shop, the bank and the payment providers all feed."""
