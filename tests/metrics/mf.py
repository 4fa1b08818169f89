"""MetricFlow's `mf` command, without the look for a newer release that it takes at each start."""

from dbt_metricflow.cli import main

main.UpdateChecker.check = lambda *_, **__: None
main.cli()
