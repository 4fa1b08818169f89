name: starloom
version: "0.3.0"
profile: starloom
require-dbt-version: [">=1.11.0", "<1.12.0"]

# The second has the sources that starloom.yml lists with a `kind`. Starloom writes it.
macro-paths: [macros, .starloom/kinds]
test-paths: [tests/dbt]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ starloom.start_invocation() }}"
on-run-end: "{{ starloom.collect_builds() }}"

models:
  starloom:
    +post-hook: "{{ starloom.record_build() }}"
    # Read by dbt-trino alone: a table is replaced in one step.
    +on_table_exists: replace
    # Likewise: a merge's fresh rows are a table. As a view, they would be planned and computed four times.
    +views_enabled: false
    staging:
      +materialized: view
    intermediate:
      +materialized: view
    marts:
      +materialized: table
      +access: public
      # dbt asks this of an incremental model with a contract. A merge whose columns change is replaced anyway.
      +on_schema_change: "{{ 'append_new_columns' if target.type == 'duckdb' else 'ignore' }}"
    audit:
      +materialized: table

seeds:
  starloom:
    +schema: staging
    # A workspace's dbt_project.yml configures seeds, and dbt warns of that unless there is one, if only a disabled one.
    disabled:
      +enabled: false
