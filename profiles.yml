# A target's schema is where the loaders land. Its name ends in "raw"; the other layers replace that ending.
starloom:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('STARLOOM_DUCKDB_PATH', '.starloom/warehouse.duckdb') }}"
      schema: raw
      threads: 2
