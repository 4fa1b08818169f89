"""The commands that set up a workspace: init, add and demo."""
