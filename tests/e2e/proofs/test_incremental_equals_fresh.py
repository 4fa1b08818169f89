"""Random changes, then a run, must give what a new workspace gives. `make soak` does 500 rounds."""

import os
from random import Random

import pytest
from support.business import Dealer, Shop
from support.replay import FreshWorkspace

ROUNDS = int(os.environ.get("STARLOOM_ROUNDS", 8))
SEEDS = max(2, ROUNDS // 25)
MERGE = """
{{{{ config(materialized='incremental', incremental_strategy='merge', unique_key='{key}',
    meta={{'follows': {{'{key}': {{'{followed}': '{expression}'}}}}}}) }}}}
select * from ({query}) as merged where {{{{ starloom.changed() }}}}
"""


def rounds_of_changes(business, chance):
    """The first four rounds make every kind of change, and the broad ones last. Later rounds make a few at random."""
    narrow = chance.sample(business.narrow_changes, len(business.narrow_changes))
    yield from (narrow[0::3], narrow[1::3], narrow[2::3], business.broad_changes)
    while True:
        broad = [chance.choice(business.broad_changes)] if chance.random() < 0.15 else []
        yield chance.choices(narrow, k=chance.randint(1, 6)) + broad


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_mart_equals_a_fresh_workspaces(ws, mariadb, target, seed):
    chance = Random(seed)
    business = (Shop, Dealer)[seed % 2](ws, mariadb, chance)
    ws.configure(**ws.config, **target)
    mart, rows, key, amount, raw_table, raw_column = business.own_model

    def edit_the_view():
        query = f"select {key}, {amount} * {chance.randint(1, 9)} as amount from {{{{ ref('{mart}') }}}} where {rows}"
        ws.write("models/intermediate/own_view.sql", query)

    def edit_the_merge():
        query = f"select {key}, amount + {chance.choice((0, 1, 0.5))} as amount from {{{{ ref('own_view') }}}}"
        ws.write(
            "models/follows_raw.sql", MERGE.format(key=key, followed=raw_table, expression=raw_column, query=query)
        )

    def load_and_build_a_part():
        ws.load()
        models = chance.sample([*business.models, "own_view", "follows_raw", "follows_a_model"], 2)
        ws.dbt("run", "--select", *models, *["--full-refresh"] * (chance.random() < 0.15))

    edit_the_view()
    edit_the_merge()
    query = f"select {key} % 5 as bucket, sum({amount}) as amount from {{{{ ref('{mart}') }}}} group by {key} % 5"
    ws.write(
        "models/follows_a_model.sql", MERGE.format(key="bucket", followed=mart, expression=f"{key} % 5", query=query)
    )
    ws.run()

    between_changes = {ws.load: 5, load_and_build_a_part: 4, edit_the_view: 0.5, edit_the_merge: 0.5}
    between_changes[lambda: None] = max(30, len(business.narrow_changes))
    waiting, fresh = [], FreshWorkspace(ws)
    for number, changes in zip(range(ROUNDS // SEEDS), rounds_of_changes(business, chance), strict=False):
        # A change can need another first, as a move to a free id needs a delete. It then waits for the next round.
        changes, waiting = [*changes, *waiting], []
        for change in changes:
            if not business.make(change) and number < 4:
                waiting.append(change)
            chance.choices(list(between_changes), list(between_changes.values()))[0]()
        assert number != 3 or not waiting, "each kind of change must be made at least once"
        ws.run()
        fresh.assert_equal()
        business.assert_figures(fresh)
