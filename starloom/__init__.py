"""The workspace, the run and the command. Start at run.py."""
