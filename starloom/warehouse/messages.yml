# Messages about the warehouse and its targets. loaders/messages.py describes the fields.
not_published:
  text: Nothing has been published yet.
  terminal: Start with `starloom run`.
  owner: Add a source, or press “Update now” on the first page.
model_not_published:
  text: "The published warehouse lacks {models}."
  terminal: First `starloom run`.
  owner: Press “Update now” on the first page.
published_file_changed:
  text: "Another program has changed {warehouse}, so its figures cannot be trusted."
  terminal: "`starloom run` publishes it again."
  owner: “Update now” mends that.
statement_gives_no_rows:
  text: That statement gives no rows. `starloom query` only reads.
the_warehouse:
  text: "The warehouse ({warehouse})"

# Targets
unknown_target:
  text: "starloom.yml: {cause} Targets are in profiles.yml."
unknown_target_type:
  text: "profiles.yml: the target {target} has the type {type}. Use duckdb, starloom_mysql or trino."
target_builds_elsewhere:
  text: >-
    starloom.yml: the target {target} has a path or a schema of its own in profiles.yml, so dbt would not build what
    Starloom loads and publishes. Use a target with `schema: raw` whose path reads {variable}, as duckdb's does. To try
    things in {target}, use plain dbt: dbt build --target {target}
target_driver_missing:
  text: "target: {target} needs its driver. From Starloom's source folder: {command}"
profile_not_rendered:
  text: "profiles.yml: {answer}"
  private: [answer]
invalid_target_schema:
  text: The target's schema must be lower-case letters, digits and _, and end in raw.
target_ca_missing:
  text: "The CA for the warehouse, {file}, is not a file."
model_built_in_published_schema:
  text: >-
    Your generate_schema_name macro would show {model} to readers before its tests. For marts and audit, have it return
    starloom.default__generate_schema_name(custom_schema_name, node).

# After the working file is lost
restored_from_published_file:
  text: >-
    The working file in .starloom was gone. Snapshots and the data fetched from services were taken from
    warehouse.duckdb, and every source was read again. Which rows an appending export has written is lost. If the whole
    folder was gone, so is the history of runs, and guests have new keys.
restored_from_server:
  text: The working file in .starloom was gone or older, so history and the data fetched from services came from the server.

# starloom verify
nothing_to_verify:
  text: Nothing has been loaded yet. Start with `starloom run`.
no_scratch_schema:
  text: "Your generate_schema_name macro leaves no scratch schema to build {model} in."
its_source:
  text: its source
fresh_computation:
  text: a fresh computation
table_not_comparable:
  text: "{relation} is missing, or has other columns than {expected}."
rows_differ:
  text: "{relation} differs from {expected} at {key} = {examples:join; }."
  private: [examples]
many_rows_differ:
  text: "{relation} differs from {expected} at {key} = {examples:join; } and {more:,} more."
  private: [examples]
