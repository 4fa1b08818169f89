removal_not_confirmed:
  text: Nothing was removed. To remove it, add --yes.
removal_declined:
  text: Nothing was removed.
no_notify_address:
  text: "starloom.yml has no address under notify. Add one, such as: notify: ['${{MAIL_URL}}']"
flag_invalid:
  text: "{flag}: {reason}"
workbook_needs_month:
  text: "A workbook needs both --month and a name that ends in .xlsx, as in: starloom report --month 2026-03 -o march.xlsx"
