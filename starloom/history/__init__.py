"""The record of runs, and the status that is read from it."""
