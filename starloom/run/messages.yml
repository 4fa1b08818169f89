loading:
  text: "Loading {sources}"
loading_nothing:
  terminal: Loading nothing
  owner: No source needs to be read
reading:
  text: "reading {table}"
reading_at_row:
  text: "reading {table}, at row {row:,}"
source_left_stale:
  terminal: "The source {source} cannot be loaded, and keeps its last good rows"
  owner: "{source} cannot be loaded, and keeps its last good rows"
source_is_stale:
  text: "{cause}"
  terminal: "\nThe source {source} is stale. {age}"
  owner: "\n{source} is out of date. {age}"
published_but_for:
  text: "{causes:lines}\nEverything else is published."
published_again:
  text: "{warehouse} was gone, changed or open for writing, so it was published again."
models_not_built:
  text: >-
    These models would be stale, since dbt has not built them from the last load and their files as they are:
    {models}{more}. First `dbt build`, or else `starloom run`.
source_counts_twice:
  reason: counted twice
  text: >-
    {source} is the same {label} as {other}, or began as a copy of it. What the two have in common counts twice in every
    total. Remove one of them, or delete the copied rows at the source.
