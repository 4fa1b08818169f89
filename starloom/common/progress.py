"""How long work tells of itself."""


class Progress:
    """Tells nobody. The command and the server have their own."""

    def step(self, text: str) -> None:
        """A line for the log."""

    def detail(self, text: str) -> None:
        """What is going on right now. The next detail replaces it."""
