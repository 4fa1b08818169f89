"""Progress reports of long work."""


class Progress:
    """A progress reporter that prints nothing. The command and the server have their own."""

    def step(self, text: str) -> None:
        """Reports that a step begins, as a line of the log."""

    def detail(self, text: str) -> None:
        """Reports what is going on right now. The next detail replaces it."""
