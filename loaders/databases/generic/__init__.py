"""The reader of any other database, through SQLAlchemy."""
