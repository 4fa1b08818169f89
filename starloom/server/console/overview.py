"""The first page, which answers "can I trust my figures?": as of when they are, and whether each source is well."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.history.database import stamp
from starloom.history.health import Health, PublishedSource, StaleSource
from starloom.outputs.owner import built_in
from starloom.server.console.problems import worded
from starloom.server.console.responses import render
from starloom.server.service import Served
from starloom.warehouse.base import Warehouse
from starloom.warehouse.problems import Problem, kinds_of_problem
from starloom.workspace import uploads
from starloom.workspace.folder import reserved_names

router = APIRouter(include_in_schema=False)

_last_read: dict[str, dict[Problem, int]] = {}
"""The kinds of problem by the time of their publication. The first page asks for them every second."""


@dataclass(frozen=True)
class SourceState:
    name: str
    is_main: bool
    """Whether it has figures of its own."""
    path: str | None
    """Its path in starloom.yml. None for a database."""
    published: PublishedSource | None
    stale: StaleSource | None
    problems: dict[Problem, int]
    is_unpublished: bool
    """Whether it has had a load that readers do not see."""
    is_stopped: bool
    """Whether the run that followed a change in the console was stopped, and none has loaded it since."""
    is_following: bool
    file_time: str | None
    """When its newest file was saved or uploaded."""

    @property
    def is_uploaded(self) -> bool:
        return uploads.is_uploaded(self.path)

    @property
    def as_of(self) -> str | None:
        """How new its figures are. Reading an old file again makes them no newer."""
        loaded = self.published
        return min(filter(None, (loaded.synced_at, loaded.saved_at or self.file_time))) if loaded else None

    @property
    def is_behind(self) -> bool:
        """Whether readers are known to lack something: a load, a saved change or a newer file."""
        has_newer_file = self.published and self.published.synced_at < (self.file_time or "") <= stamp()
        return self.is_unpublished or self.is_stopped or bool(has_newer_file)

    @property
    def problem_count(self) -> int:
        return sum(self.problems.values())


@router.get("/")
def home(service: Served, added: str = "", saved: str = "") -> Response:
    """`added` or `saved` names the source whose form has led here."""
    # The runs are read first. One that ends in between is then still shown, beside figures that are already new.
    runs, workspace, health = service.history.unfinished(), service.workspace, Health(service.workspace)
    failures = [service.config_fault] if service.config_fault else []
    if cause := health.run_failure():
        failures.append(Message("last_run_failed", cause=cause))
    try:
        problems = _kinds_of_problem(service.warehouse)
    except RunError as error:
        problems = {}
        failures.append(error.message)
    published = {each.source: each for each in health.sources_as_published()}
    stale, unpublished = {each.source: each for each in health.stale_sources()}, health.unpublished_sources()

    def state(name: str) -> SourceState:
        options, follower = workspace.config.sources.by_name.get(name), service.followers.get(name)
        last, loaded = service.history.last(name, command="refresh"), published.get(name)
        return SourceState(
            name=name,
            is_main=not (described := built_in(name)) or described.domain_role == "main",
            path=options.path if options else None,
            published=loaded,
            stale=stale.get(name),
            problems={kind: count for kind, count in problems.items() if kind.source == name and not kind.is_staleness},
            is_unpublished=name in unpublished,
            is_stopped=bool(loaded and last and last.status == "stopped" and last.started_at >= loaded.synced_at),
            is_following=bool(follower and follower.is_following),
            file_time=health.file_time(name),
        )

    # `starloom init` lists the included sources for everyone, and only their domains use them.
    config = workspace.config
    names = config.sources.with_included(name for name in config.source_names if name not in reserved_names())
    sources = {name: state(name) for name in (*names, *stale)}
    added, saved = (name if name in workspace.config.source_names else "" for name in (added, saved))
    return render(
        "home", runs=runs, sources=[*sources.values()], failures=failures, worded=worded, added=added, saved=saved
    )


def _kinds_of_problem(warehouse: Warehouse) -> dict[Problem, int]:
    if not (publication := warehouse.visible_publication()):
        return kinds_of_problem(warehouse) if warehouse.is_published() else {}
    if (kinds := _last_read.get(publication.published_at)) is None:
        kinds = kinds_of_problem(warehouse)
        _last_read.clear()
        _last_read[publication.published_at] = kinds
    return kinds
