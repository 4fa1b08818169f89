"""Readers of files. A file is read whole, and only when its digest is new."""
