"""An entry under `exports:` in starloom.yml."""

from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from loaders.options import Options

EXPORT_FORMATS = (".csv", ".xlsx", ".parquet")


class Export(Options):
    """One model to a file, or to a database either one model or all the marts."""

    model: str = ""
    path: str = ""
    append: bool = False
    url: str = Field(default="", repr=False)
    schema_name: str = Field(default="", alias="schema")

    @model_validator(mode="after")
    def is_consistent(self) -> Self:
        if bool(self.url) == bool(self.path):
            raise ValueError("give either path: for a file or url: for a database")
        if self.url and self.append:
            raise ValueError("append: does not apply to a database")
        if self.path and self.schema_name:
            raise ValueError("schema: does not apply to a file")
        if self.path and not self.model:
            raise ValueError("give the model: that the file is to hold")
        suffix = Path(self.path).suffix.lower()
        if self.path and suffix not in EXPORT_FORMATS:
            raise ValueError(f"path must end in one of {', '.join(EXPORT_FORMATS)}")
        if self.append and suffix != ".csv":
            raise ValueError("append works for CSV only")
        return self
