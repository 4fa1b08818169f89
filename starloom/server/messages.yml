run_stopped:
  text: It was stopped.
queue_full:
  status: 429
  text: "{count} runs are waiting already. Try again later."
no_such_run:
  status: 404
  text: "There is no run {run}."
run_of_a_terminal:
  text: "Run {run} was started from a terminal, so stop it there."
server_ending:
  status: 500
  text: The server is shutting down.
no_such_call:
  status: 404
  text: There is no such call.
no_matching_run:
  status: 404
  text: There is no run with that name and id.
parameter_missing:
  status: 400
  text: "The parameter {parameter} is missing."
already_serving:
  text: "`starloom serve` is running in this workspace already."
cannot_serve_there:
  text: "Cannot listen on {host}:{port}: {reason}. Choose another --port."
body_too_large:
  status: 413
  text: "The body is over the limit of {kilobytes} kB."
unknown_host:
  status: 400
  text: This server does not go by that name. Start it with --allow-host NAME.
cross_site_request:
  status: 403
  text: Requests from other sites are refused. Type the address into the browser yourself.
wrong_login:
  status: 401
  text: The user or the password is wrong.
source_name_taken:
  text: Another source has that name. Choose a new name, or change that source on its page.
source_removed_meanwhile:
  text: This source has been removed in the meantime.
source_changed_meanwhile:
  text: This source has been changed in the meantime. Start again from its page.
no_such_job:
  status: 404
  text: "{reason}"
