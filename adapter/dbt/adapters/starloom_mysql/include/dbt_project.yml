name: dbt_starloom_mysql
version: "1.0"
config-version: 2
