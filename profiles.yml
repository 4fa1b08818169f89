# A target's schema is where the loaders land. Its name ends in "raw"; the other layers replace that ending.
starloom:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('STARLOOM_DUCKDB_PATH', '.starloom/warehouse.duckdb') }}"
      schema: raw
      threads: 2
      config_options:
        # Past this, DuckDB works on disk. Its own default is most of the machine.
        memory_limit: "{{ env_var('STARLOOM_DUCKDB_MEMORY', '1000MB') }}"
    # For trying things: `dbt build --target dev` works on a copy of raw, in a file that is never published.
    dev:
      type: duckdb
      path: .starloom/dev.duckdb
      schema: raw
      threads: 2
    mysql:
      type: starloom_mysql
      server: "{{ env_var('STARLOOM_MYSQL_HOST', '127.0.0.1') }}"
      port: "{{ env_var('STARLOOM_MYSQL_PORT', '3306') | int }}"
      username: "{{ env_var('STARLOOM_MYSQL_USER') }}"
      password: "{{ env_var('STARLOOM_MYSQL_PASSWORD', '') }}"
      schema: "{{ env_var('STARLOOM_MYSQL_SCHEMA', 'starloom') }}_raw"
      threads: 2
    trino:
      type: trino
      # Trino takes a password over HTTPS only.
      method: "{{ 'ldap' if env_var('STARLOOM_TRINO_PASSWORD', '') else 'none' }}"
      host: "{{ env_var('STARLOOM_TRINO_HOST', '127.0.0.1') }}"
      port: "{{ env_var('STARLOOM_TRINO_PORT', '8080') | int }}"
      user: "{{ env_var('STARLOOM_TRINO_USER') }}"
      password: "{{ env_var('STARLOOM_TRINO_PASSWORD', '') }}"
      database: "{{ env_var('STARLOOM_TRINO_CATALOG', 'iceberg') }}"
      schema: "{{ env_var('STARLOOM_TRINO_SCHEMA', 'starloom') }}_raw"
      threads: 4
