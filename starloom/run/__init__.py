"""The steps of a run in order: load, build, publish and export; and verify. Start at runner.py."""
