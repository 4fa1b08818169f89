"""Read a source, find what changed, and land it. Start at sync.py."""
