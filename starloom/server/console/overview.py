"""The first page, which answers "can I trust my figures?": as of when they are, and whether each source is well."""

from functools import lru_cache

from fastapi import APIRouter, Response

from loaders.landing.raw_table import stamp
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.history.health import Health, PublishedSource
from starloom.outputs.owner import built_in, worded
from starloom.server.console.responses import render
from starloom.server.service import Served, Service
from starloom.warehouse.problems import Problem, kinds_of_problem
from starloom.workspace import uploads
from starloom.workspace.folder import reserved_names

router = APIRouter(include_in_schema=False)


class SourceState:
    def __init__(
        self, name: str, service: Service, health: Health, published: PublishedSource | None, kinds: dict[Problem, int]
    ) -> None:
        options, follower = service.workspace.config.sources.by_name.get(name), service.followers.get(name)
        self.name, self.published, self.path = name, published, options.path if options else None
        self.is_main = not (described := built_in(name)) or described.domain_role == "main"
        """Whether it has figures of its own."""
        self.is_uploaded, self.is_following = uploads.is_uploaded(self.path), follower and follower.is_following
        self.stale = next((each for each in health.stale_sources() if each.source == name), None)
        self.problems = {kind: count for kind, count in kinds.items() if kind.source == name and not kind.is_staleness}
        self.problem_count = sum(self.problems.values())
        if published:
            file_time, last = health.file_time(name), service.history.last(name, command="refresh")
            self.saved_at = published.saved_at or file_time
            self.as_of = min(filter(None, (published.synced_at, self.saved_at)))
            """How new its figures are. Reading an old file again makes them no newer."""
            self.is_stopped = last and last.status == "stopped" and last.started_at >= published.synced_at
            """Whether the run that followed a change in the console was stopped, and none has loaded it since."""
            has_newer_file = published.synced_at < (file_time or "") <= stamp()
            self.is_behind = self.is_stopped or has_newer_file or name in health.unpublished_sources()


@router.get("/")
def home(service: Served, added: str = "", saved: str = "") -> Response:
    """`added` or `saved` names the source whose form has led here."""
    # The runs are read first. One that ends in between is then still shown, beside figures that are already new.
    runs, config, health = service.history.unfinished(), service.workspace.config, Health(service.workspace)
    failures, kinds = [service.config_fault] if service.config_fault else [], {}
    if cause := health.run_failure():
        failures.append(Message("last_run_failed", cause=cause))
    try:
        if service.warehouse.is_published():
            publication = service.warehouse.visible_publication()
            kinds = _kinds_of_problem(service, publication.published_at if publication else stamp())
    except RunError as error:
        failures.append(error.message)
    # `starloom init` lists the included sources for everyone, and only their domains use them.
    names = config.sources.with_included(name for name in config.source_names if name not in reserved_names())
    names += (each.source for each in health.stale_sources() if each.source not in names)
    published = {each.source: each for each in health.sources_as_published()}
    sources = [SourceState(name, service, health, published.get(name), kinds) for name in names]
    added, saved = (name if name in config.source_names else "" for name in (added, saved))
    return render("home", runs=runs, sources=sources, failures=failures, worded=worded, added=added, saved=saved)


@lru_cache(1)
def _kinds_of_problem(service: Service, published_at: str) -> dict[Problem, int]:
    """The page asks every second, so they are read once for each publication."""
    return kinds_of_problem(service.warehouse)
