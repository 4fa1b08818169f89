"""The loads that go with a shop: its rates, and the settings that affect its figures.

Settings land as rows of raw, so that plain dbt gives the same figures as `starloom run`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from loaders.catalog import Source
from loaders.landing.extract import Reader, RowsReader, Settings, text_batch
from loaders.landing.raw_table import utc_now
from starloom.domains.shop import ecb
from starloom.domains.shop.closed_months import ClosedMonthsReader, Reading
from starloom.workspace.config import RatesOptions, expand, with_variables
from starloom.workspace.folder import Workspace
from starloom.workspace.readers import LoadTask, open_reader


def rates_tasks(workspace: Workspace, settings: Settings) -> list[LoadTask]:
    """The packaged rates, the user's file of rates and the fixed rates."""
    rates, options = workspace.catalog["rates"], workspace.config.sources.rates or RatesOptions()
    own_rates = rates.only("file")

    def open_file() -> Reader:
        return open_reader(own_rates, with_variables("rates", options.model_copy(update={"url": None})), settings)

    fixed_rates = [(code, f"{rate:f}") for code, rate in options.fixed.items() if code != "EUR"]
    return [
        LoadTask(rates.only("ecb"), partial(RowsReader, ecb.history, ecb.history_digest()), settings),
        LoadTask(own_rates, open_file, settings) if options.path else _task_of_rows(own_rates, [], settings),
        _task_of_rows(rates.only("fixed"), fixed_rates, settings),
    ]


def settings_tasks(workspace: Workspace, settings: Settings) -> list[LoadTask]:
    """The settings of a shop, if there is one. Every job loads them."""
    if not (shop := workspace.config.sources.opencart):
        return []
    tables = workspace.catalog["settings"]
    this_month = utc_now().date().replace(day=1)
    return [
        _task_of_rows(tables.only("status_classes"), list(shop.status_classes.items()), settings),
        _task_of_rows(tables.only("general"), [(workspace.config.currency, this_month)], settings),
    ]


def closing_task(workspace: Workspace, settings: Settings) -> LoadTask:
    """Closes the months that are due. It follows a good load of the shop, so a month closes on what is known then."""
    assert workspace.config.sources.opencart
    first_open_month = (utc_now() - workspace.config.sources.opencart.close_after).date().replace(day=1)
    return _task_of_rows(workspace.catalog["settings"].only("closing"), [("opencart", first_open_month)], settings)


def closed_months_task(workspace: Workspace, settings: Settings, closing: str | None, reading: Reading) -> LoadTask:
    """The load of the closed months as they are published. It is history, which even a full refresh keeps."""
    reader = partial(ClosedMonthsReader, closing, reading)
    return LoadTask(workspace.catalog["settings"].only("closed_months"), reader, replace(settings, full_refresh=False))


def fetching_task(workspace: Workspace, settings: Settings, notes: list[str]) -> LoadTask | None:
    """The load from `rates.url`, where a shop has one. It adds to `notes` if the service fails."""
    options = workspace.config.sources.rates
    if not options or not (url := options.url) or not workspace.config.sources.opencart:
        return None

    def open_service() -> Reader:
        from starloom.domains.shop.fetching import RateFetcher

        return RateFetcher(expand(url, "sources.rates.url"), notes, ask_again=settings.full_refresh)

    # What was fetched is history, which even a full refresh keeps.
    return LoadTask(workspace.catalog["rates"].only("fetched"), open_service, replace(settings, full_refresh=False))


def _task_of_rows(source: Source, rows: Sequence[tuple[object, object]], settings: Settings) -> LoadTask:
    """The load of a table whose rows are in starloom.yml. Whoever takes them out there means it."""
    names = [column.name for column in source.tables[0].columns]
    columns = [[str(value) for value in column] for column in zip(*rows, strict=True)]
    reader = partial(RowsReader, lambda: text_batch(names, columns) if rows else None, repr(rows))
    return LoadTask(source, reader, replace(settings, allow_mass_delete=True))
