"""Random changes, then a run, must give what a new workspace gives. `make soak` does 500 rounds."""

import os
from random import Random

import pytest
from support.business import Dealer, Shop

ROUNDS = int(os.environ.get("STARLOOM_ROUNDS", 8))
SEEDS = max(2, ROUNDS // 25)
OWN_MODEL = """
{{{{ config(materialized='incremental', incremental_strategy='merge', unique_key='{key}',
    meta={{'follows': {follows}}}) }}}}
select {key}, amount + {edit} as amount from {{{{ ref('own_view') }}}} where {{{{ starloom.changed() }}}}
"""


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_mart_equals_a_fresh_workspaces(ws, mariadb, seed):
    chance = Random(seed)
    business = (Shop, Dealer)[seed % 2](ws, mariadb, chance)
    mart, key, amount, follows = business.own_model

    def edit_the_view():
        query = f"select {key}, {amount} * {chance.randint(1, 9)} as amount from {{{{ ref('{mart}') }}}}"
        ws.write("models/intermediate/own_view.sql", query)

    def edit_the_model():
        ws.write("models/own_model.sql", OWN_MODEL.format(key=key, follows=follows, edit=chance.choice((0, 1, 0.5))))

    def load_and_build_a_part():
        ws.load()
        ws.dbt("run", "--select", *chance.sample([*business.models, "own_view", "own_model"], 2))

    edit_the_view()
    edit_the_model()
    ws.run()
    steps = {business.change: 14, ws.load: 3, load_and_build_a_part: 2, edit_the_view: 0.5, edit_the_model: 0.5}
    for _ in range(ROUNDS // SEEDS):
        business.change()
        for step in chance.choices(list(steps), list(steps.values()), k=chance.randint(2, 8)):
            step()
        ws.run()
        ws.assert_equals_a_fresh_workspace()
