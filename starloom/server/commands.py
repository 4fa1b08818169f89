"""What the server can ask of its worker."""

from dataclasses import dataclass, field

from starloom.history.runs import Run
from starloom.run.runner import Amendment


@dataclass(frozen=True)
class Command:
    """Two commands that are equal need doing only once. The history knows one by its `name`:

    run            runs the job of starloom.yml that is its subject, or without one every source
    refresh        runs one source, for a person in the console
    follow         runs one source because its binlog has moved
    remove         removes a source
    plan removal   works out what that would erase
    docs           generates the docs site
    """

    name: str
    subject: str | None = None
    allow_mass_delete: bool = False
    full_refresh: bool = False
    by_a_person: bool = field(default=False, compare=False)
    amendment: Amendment | None = None
    """A change to raw that a domain's page asks for, under a name of its own. It is then published."""

    @property
    def is_recorded_at_once(self) -> bool:
        """Whether it is in the history while it waits."""
        return self.name not in ("follow", "plan removal", "docs")

    def waiting_record(self) -> Run:
        return Run(self.name, self.subject if self.is_recorded_at_once else None, status="waiting")
