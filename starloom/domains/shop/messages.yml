rate_currency_invalid:
  text: The currency is a code of three letters, such as USD, and not EUR itself.
rate_invalid:
  text: The rate is a number above zero, with a point for decimals, such as 0.92.
refund_invalid:
  text: Give the day of the refund, which is not in the future, and an amount above zero, such as 19.90.
status_class_not_chosen:
  text: Choose what the status means.

rate_service_failed:
  terminal: "The rate service of sources.rates.url failed ({cause}). Orders that lack a rate are problems until a later run gets it."
  owner: "The service for exchange rates failed ({cause}). Orders that lack a rate are problems until a later update gets it."
rate_service_refused:
  text: "it answered {status}"
rate_service_garbled:
  text: its answer is not a list of rates
rate_service_unreachable:
  text: "{kind}"
closed_months_unreadable:
  text: "The months that closed with the last publish could not be read back, so they close on this run's figures. {cause}"
future_closes_void:
  text: An earlier run had a clock that was ahead. The months that it closed are open again, and close when they are due.
month_invalid:
  text: Give the month as its year and number, such as 2025-11.
