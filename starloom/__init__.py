"""The workspace, the run, the command and the server. docs/architecture.md has the layers. Start at run/runner.py."""
