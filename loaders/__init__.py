"""The loaders: they read a source, find what changed, and land it in raw. Start at landing/sync.py."""
