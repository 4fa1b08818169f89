"""How a database server's failure reaches the user."""

from starloom.common.errors import RunError


def server_error(server: str, answer: object) -> RunError:
    return RunError("server_refused", server=server, answer=answer)
