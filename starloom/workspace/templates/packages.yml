# Your dbt packages. Add others below, and run `dbt deps`.
packages:
  - local: .starloom/package    # Starloom's models. Without this line, `dbt deps` deletes them.
