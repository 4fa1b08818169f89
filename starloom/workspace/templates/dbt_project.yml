# Your dbt project. Put your own models in models/, where they can ref() Starloom's.
# Starloom keeps its own in a package (see packages.yml), and never changes this file.
name: workspace
profile: starloom

flags:
  send_anonymous_usage_stats: false

# These two give every model Starloom's schemas and its merge.
dispatch:
  - macro_namespace: dbt
    search_order: [workspace, starloom, dbt]

models:
  +post-hook: "{{ starloom.record_build() }}"

# So that a seed can gain or lose a column.
seeds:
  +full_refresh: true
