"""MySQL and MariaDB. Start at destination.py. dbt's adapter shares session.py."""
