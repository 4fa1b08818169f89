"""dbt, run inside this process on the part of the project that is in use."""
