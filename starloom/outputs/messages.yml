docs_port_refused:
  text: "Cannot listen on port {port}: {reason}."
  terminal: Choose another with --port.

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
  text: This address is told when a source or a run fails, and when it is mended.
source_fails:
  text: "The source {name} cannot be loaded. {age}\n{cause}"
runs_fail:
  text: "Runs are failing.\n{cause}"
runs_succeed_again:
  text: Runs succeed again.
source_loads_again:
  text: "The source {name} loads again."
source_was_removed:
  text: "The source {name} was removed."
