"""The targets on a database server: MySQL and Trino."""
