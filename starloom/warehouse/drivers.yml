# For each type of target on a server, the optional distributions that it needs, and the command that installs them.
starloom_mysql:
  distributions: [dbt-mysql, mysql-connector-python]
  install: pip install ".[mysql]" && pip install --no-deps dbt-mysql==1.7.0
trino:
  distributions: [dbt-trino, pyiceberg]
  install: pip install ".[trino]"
