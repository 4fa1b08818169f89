"""Keeps pyarrow from importing pandas, where that is installed. It would cost every load 0.2 s."""

import sys

import pyarrow as pa


class _HidesPandas:
    """An import hook under which pandas seems not to be installed."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def keep_pyarrow_from_importing_pandas() -> None:
    """Has pyarrow look for pandas, and not find it.

    It looks once, at its first array, to see whether the values are a Series. Whoever imports pandas afterwards still
    gets it, and so does pyarrow when it is asked for a DataFrame.
    """
    sys.meta_path.insert(0, hook := _HidesPandas())
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(hook)
