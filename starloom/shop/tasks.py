"""The loads that go with a shop: its rates, and the settings that affect its figures.

Settings land as rows of raw, so that plain dbt gives the same figures as `starloom run`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from loaders.catalog import Source
from loaders.landing.extract import RowsReader, Settings, text_batch
from loaders.readers import LoadTask, open_reader
from starloom.shop import ecb
from starloom.workspace.config import RatesOptions, with_variables
from starloom.workspace.folder import Workspace


def settings_tasks(workspace: Workspace, settings: Settings) -> list[LoadTask]:
    """The packaged rates, the user's file of rates, the fixed rates and the status classes."""
    sources, rates = workspace.config.sources, workspace.catalog["rates"]
    options = with_variables("rates", sources.rates or RatesOptions())
    own_rates = rates.only("file")
    fixed_rates = [(code, f"{rate:f}") for code, rate in options.fixed.items() if code != "EUR"]
    status_classes = list(sources.opencart.status_classes.items()) if sources.opencart else []
    return [
        LoadTask(rates.only("ecb"), partial(RowsReader, ecb.history, ecb.history_digest()), settings),
        LoadTask(own_rates, partial(open_reader, own_rates, options, settings), settings)
        if options.path
        else _task_of_rows(own_rates, [], settings),
        _task_of_rows(rates.only("fixed"), fixed_rates, settings),
        _task_of_rows(workspace.catalog["settings"], status_classes, settings),
    ]


def fetching_task(workspace: Workspace, settings: Settings, notes: list[str]) -> LoadTask | None:
    """The load from `rates.url`, where a shop has one. It adds to `notes` if the service fails."""
    options = workspace.config.sources.rates
    if not options or not options.url or "shop" not in workspace.domains:
        return None
    from starloom.shop.fetching import RateFetcher

    fetcher = RateFetcher(with_variables("rates", options).url or "", notes, ask_again=settings.full_refresh)
    # What was fetched is history, which even a full refresh keeps.
    return LoadTask(workspace.catalog["rates"].only("fetched"), lambda: fetcher, replace(settings, full_refresh=False))


def _task_of_rows(source: Source, rows: Sequence[tuple[object, object]], settings: Settings) -> LoadTask:
    """The load of a table whose rows are in starloom.yml. Whoever takes them out there means it."""
    names = [column.name for column in source.tables[0].columns]
    columns = [[str(value) for value in column] for column in zip(*rows, strict=True)]
    reader = partial(RowsReader, lambda: text_batch(names, columns) if rows else None, repr(rows))
    return LoadTask(source, reader, replace(settings, allow_mass_delete=True))
