"""Progress reports of long work."""

from loaders.messages import Message


class Progress:
    """A progress reporter that prints nothing. The command and the server have their own."""

    def step(self, text: Message | str) -> None:
        """Reports that a step begins, as a line of the log."""

    def detail(self, text: Message | str) -> None:
        """Reports what is going on right now. The next detail replaces it."""
