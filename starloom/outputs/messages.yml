notify_address:
  text: "Address {number}"
  terminal: under notify
notify_address_invalid:
  text: "{address} is not an Apprise URL, or lacks a part that its service needs."
notify_address_unreachable:
  text: "{address} ({service}) could not be reached, or refused the message."
notification_waits:
  text: "{cause} The next run tries again."
trial_notification:
  text: "This is address {number} in Starloom's settings. It is told when an update fails, and when that is mended."
source_fails:
  text: "{source} cannot be loaded, so its figures are out of date. {age}\n{cause}"
runs_fail:
  text: "Updates are failing, so your figures or exports may be out of date.\n{cause}"
settings_fail:
  text: "No update can start, because Starloom's settings have a mistake. Whoever edits them needs this:\n{cause}"
runs_succeed_again:
  text: Updates succeed again.
source_loads_again:
  text: "{source} loads again."
source_was_removed:
  text: "{source} was removed."

no_figures_by_month:
  text: None of your sources has figures by month. Those come from the built-in sources for orders and money.
review_lacks_figures:
  text: The published figures are from an earlier Starloom, and lack what this needs.
  terminal: First `starloom run`.
  owner: Press “Update now” on the first page.
