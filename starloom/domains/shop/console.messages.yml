rate_currency_invalid:
  text: The currency is a code of three letters, such as USD, and not EUR itself.
rate_invalid:
  text: The rate is a number above zero, with a point for decimals, such as 0.92.
status_class_not_chosen:
  text: Choose what the status means.
