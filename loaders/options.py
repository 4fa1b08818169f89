"""The models that validate one source's entry in starloom.yml. docs/config.md describes the keys."""

import re
from datetime import timedelta
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator, model_validator

from loaders.errors import unknown
from loaders.messages import Message

DURATION_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


def parse_duration(value: object) -> timedelta:
    """Reads a duration such as 30s or 2d. A bare number is seconds."""
    if not (match := re.fullmatch(r"(\d{1,8}) ?([smhd]?)", str(value))):
        raise ValueError("write a duration such as 30s, 10m, 1h or 2d")
    return timedelta(**{DURATION_UNITS[match[2] or "s"]: int(match[1])})


Duration = Annotated[timedelta, BeforeValidator(parse_duration)]
CurrencyCode = Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_upper=True)]


class Options(BaseModel):
    """The base class of every section of starloom.yml."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def has_only_known_keys(cls, entry: object) -> object:
        """Refuses an unknown key, and treats a key with nothing after it as not set."""
        if not isinstance(entry, dict):
            return {} if entry is None else entry
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in entry:
            if key not in known and cls.model_config["extra"] == "forbid":
                fault = unknown("key", str(key), known)
                raise ValueError(Message("unknown_key_alone", cause=fault) if entry[key] is None else fault)
        return {key: value for key, value in entry.items() if value is not None or key not in known}


class TableOptions(Options):
    """The user's names for a table of ours and its columns, and which further columns and which rows to copy."""

    source_name: str | None = Field(default=None, alias="from")
    skip: bool = False
    columns: dict[str, str] = {}
    """A column whose name is empty is not read."""
    extra: dict[str, str | None] = {}
    """Further columns by their names at the source, each with its data_type if the user gave one."""
    filter: dict[str, Annotated[list[str], Field(min_length=1)]] = {}

    @field_validator("extra", mode="before")
    @classmethod
    def takes_a_list_of_names(cls, extra: object) -> object:
        names = [extra] if isinstance(extra, str) else extra
        return dict.fromkeys(map(str, names)) if isinstance(names, list) else extra


class FileOptions(Options):
    """The options of a source that is read from files."""

    kind_column: ClassVar[str | None] = None
    """Set where further sources can be copies of this built-in one: the column of its marts that has their names."""

    kind: str | None = None
    label: str | None = None
    """What the console and mail call the source."""
    path: str | None = Field(default=None, min_length=1)
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    date_format: str | None = None
    tables: dict[str, TableOptions] = {}


class SourceOptions(FileOptions):
    """The options of a source that is either a live database (`url`), or files or backups (`path`)."""

    url: str | None = Field(default=None, min_length=1, repr=False)
    prefix: str | None = None
    changes: Literal["checksum", "watermark", "binlog"] = "checksum"
    overlap: Duration = timedelta(minutes=10)
    checksum_every: Duration = timedelta(hours=1)
    timeout: Duration = Field(default=timedelta(minutes=5), gt=timedelta(0))

    @model_validator(mode="after")
    def is_a_database_or_a_file(self) -> Self:
        """Requires exactly one of `url` and `path`, and refuses the options that belong to the other."""
        if (self.url is None) == (self.path is None):
            raise ValueError("give either url: for a database or path: for files")
        for_files = {"sheet", "encoding", "decimal", "date_format"}
        for_databases = {"changes", "overlap", "checksum_every", "timeout"}
        if misplaced := self.model_fields_set & (for_files if self.url else for_databases):
            raise ValueError(f"{min(misplaced)}: does not apply to a {'database' if self.url else 'file'}")
        return self
