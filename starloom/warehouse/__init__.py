"""Where the data lives: the working file, the targets, and the build state. Start at state.py."""
