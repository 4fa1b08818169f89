"""The garbage collector's settings for a process that runs dbt."""

import gc


def collect_garbage_less_often() -> None:
    """Imports and dbt's parser make millions of objects that stay. By default Python looks at them after every 700."""
    gc.set_threshold(50_000)
