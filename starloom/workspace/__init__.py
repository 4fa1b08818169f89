"""The folder that a user works in: starloom.yml, the dbt project, and Starloom's own files."""
