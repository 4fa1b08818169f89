"""What each address under `notify:` has been told, and what is still to be sent to it."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from starloom.history.database import HistoryDatabase


@dataclass
class Recipient:
    failing: set[str] = field(default_factory=set)
    unsent: list[str] = field(default_factory=list)


class Recipients(HistoryDatabase):
    """They go by a digest of the address, since that holds a password or a token."""

    def read(self) -> dict[str, Recipient]:
        if (format_2_file := self.path.with_name("notifications.json")).exists():
            self.write(TypeAdapter(dict[str, Recipient]).validate_json(format_2_file.read_bytes()))
            format_2_file.unlink()
        adapter = TypeAdapter(Recipient)
        return {digest: adapter.validate_json(content) for digest, content in self._select("select * from recipients")}

    def write(self, recipients: dict[str, Recipient]) -> None:
        adapter = TypeAdapter(Recipient)
        with self._connected() as db:
            db.execute("delete from recipients")
            rows = [(digest, adapter.dump_json(recipient)) for digest, recipient in recipients.items()]
            db.executemany("insert into recipients values (?, ?)", rows)
