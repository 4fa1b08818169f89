models:
  - name: stg_starloom__problems
    description: One row per source record that the loaders could not land.
