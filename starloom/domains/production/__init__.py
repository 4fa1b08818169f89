"""A factory's batches."""
