run_stopped:
  text: It was stopped.
queue_full:
  text: "{count} runs are waiting already. Try again later."
no_such_run:
  text: "There is no run {run}."
run_of_a_terminal:
  text: "Run {run} was started from a terminal, so stop it there."
server_ending:
  text: The server is shutting down.
no_such_call:
  text: There is no such call.
no_matching_run:
  text: There is no run with that name and id.
parameter_missing:
  text: "The parameter {parameter} is missing."
already_serving:
  text: "`starloom serve` is running in this workspace already."
cannot_serve_there:
  text: "Cannot listen on {host}:{port}: {reason}. Choose another --port."
body_too_large:
  text: "The body is over the limit of {kilobytes} kB."
unknown_host:
  text: This server does not go by that name. Start it with --allow-host NAME.
cross_site_request:
  text: Requests from other sites are refused. Type the address into the browser yourself.
wrong_login:
  text: The user or the password is wrong.
source_name_taken:
  text: Another source has that name. Choose a new name, or change that source on its page.
source_removed_meanwhile:
  text: This source has been removed in the meantime.
source_changed_meanwhile:
  text: This source has been changed in the meantime. Start again from its page.
