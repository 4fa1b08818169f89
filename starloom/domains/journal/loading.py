"""Lands the journal's settings as rows of raw, so that plain dbt gives the same journal as `starloom run`."""

from typing import get_args

from loaders.resources import read_data
from starloom.domains.journal.options import Account
from starloom.run.domain_steps import LoadSteps
from starloom.workspace.folder import Workspace
from starloom.workspace.readers import LoadTask


def money_days(workspace: Workspace) -> dict[str, str]:
    """The queries of money_days.yml, but for a source of the user's own that has one of those names."""
    queries = vars(read_data(__file__, "money_days.yml"))
    return {name: query for name, query in queries.items() if workspace.catalog[name.partition("__")[0]].domain}


class Steps(LoadSteps):
    def with_every_job(self) -> list[LoadTask]:
        if not self.workspace.catalog["journal_settings"].is_used_by(self.workspace.domains):
            return []
        config = self.workspace.config
        rows = [(name, config.accounts.get(name), config.currency) for name in get_args(Account)]
        return [self.rows("journal_settings", "accounts", rows)]
