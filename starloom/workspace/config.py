"""starloom.yml."""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, cast
from urllib.parse import quote

import yaml
from cronsim import CronSim, CronSimError
from pydantic import ConfigDict, Field, PlainValidator, ValidationError, create_model, field_validator, model_validator

from loaders.errors import SettingError, unknown
from loaders.messages import Message
from loaders.options import CurrencyCode, FileOptions, Options, SourceOptions
from starloom.common.domains import domain_modules
from starloom.workspace.project import starloom_project

FILE_NAME = "starloom.yml"
MOST_BYTES = 2**20
EXPORT_FORMATS = (".csv", ".xlsx", ".parquet")
VARIABLE = re.compile(r"\$\{(\w+)\}")


def _brought_by_domains(name: str) -> dict[str, Any]:
    """What the domains' options.py have under a name: OPTIONS by source, or top-level KEYS with (type, default)."""
    return {
        key: each for module in domain_modules("options").values() for key, each in getattr(module, name, {}).items()
    }


OWN_OPTIONS: dict[str, type[FileOptions]] = _brought_by_domains("OPTIONS")
KINDS = [name for name, options in OWN_OPTIONS.items() if options.kind_column]
# With its longest table's name, the name of a copy must fit the 64 characters that MySQL allows.
COPY_NAME = re.compile(r"(?!starloom_)(?=.{1,30}$)[a-z][a-z0-9]*(_[a-z0-9]+)*")
_OWN_FIELDS: dict[str, Any] = {name: (options | None, None) for name, options in OWN_OPTIONS.items()}


def _options_of_its_kind(entry: object) -> FileOptions:
    kind = entry.get("kind") if isinstance(entry, dict) else None
    if kind is not None and kind not in KINDS:
        raise ValueError(unknown("kind", str(kind), KINDS))
    return (OWN_OPTIONS[kind] if kind else SourceOptions).model_validate(entry)


class Sources(create_model("OwnOptions", __base__=Options, **_OWN_FIELDS)):  # type: ignore[misc]
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[FileOptions, PlainValidator(_options_of_its_kind)]] = Field(init=False)

    @model_validator(mode="after")
    def copies_have_names_of_their_own(self) -> Self:
        for name, kind in self.copies.items():
            if not COPY_NAME.fullmatch(name) or name in starloom_project().sources:
                raise ValueError(Message("copy_name_invalid", name=name, kind=kind))
        return self

    @property
    def by_name(self) -> dict[str, FileOptions]:
        return {name: options for name, options in self if options is not None}

    @property
    def copies(self) -> dict[str, str]:
        """The kind of each source that is a copy of a built-in one."""
        return {name: each.kind for name, each in self.by_name.items() if each.kind and each.kind != name}

    def of_kind(self, kind: str) -> dict[str, Any]:
        """The options of that built-in source and of its copies, as far as they are listed, in the order of names."""
        return {name: each for name, each in sorted(self.by_name.items()) if (each.kind or name) == kind}

    def url_of(self, name: str) -> str:
        """A source's URL as it is written, or an empty text if it has none."""
        return getattr(self.by_name.get(name), "url", None) or ""

    def with_included(self, names: Iterable[str]) -> list[str]:
        """Those sources, and the ones that are loaded with them whether or not they are listed."""
        names, built_in = list(names), starloom_project().sources.values()
        kinds = {self.copies.get(name, name) for name in names}
        domains = {
            each.domain for each in built_in if each.name in kinds and each.domain_role == "main" and each.domain
        }
        included = (each.name for each in built_in if each.domain_role == "included" and each.is_used_by(domains))
        return list(dict.fromkeys([*names, *included]))


class Job(Options):
    sources: list[str] | None = None
    schedule: str | None = None

    @field_validator("schedule")
    @classmethod
    def is_cron(cls, schedule: str) -> str:
        fields = schedule.replace("?", "*").split()
        if len(fields) == 6 and re.search(r"(^|[,-])\d", fields[5]):
            raise ValueError(
                "with six fields, write weekdays as names such as MON-FRI: schedulers number them differently"
            )
        try:
            CronSim(" ".join(fields), datetime.now())
        except CronSimError as error:
            raise ValueError(f"{error}. Write five cron fields, or six with seconds first") from None
        return " ".join(fields)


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


class Config(create_model("OwnKeys", __base__=Options, **_brought_by_domains("KEYS"))):  # type: ignore[misc]
    currency: CurrencyCode = "EUR"
    sources: Sources = Sources()
    jobs: dict[str, Job] = Field(default={})
    exports: list[Export] = Field(default=[])
    notify: list[str] = Field(default=[], repr=False)
    digest: Literal["weekly", "monthly"] | None = None
    target: str = "duckdb"

    @field_validator("notify", mode="before")
    @classmethod
    def is_one_address_or_a_list(cls, addresses: object) -> object:
        return [addresses] if isinstance(addresses, str) else addresses

    @model_validator(mode="after")
    def jobs_name_its_sources(self) -> Self:
        for name, job in self.jobs.items():
            for source in job.sources or []:
                if source not in self.source_names:
                    raise ValueError(f"jobs.{name}.sources: {unknown('source', source, self.source_names)}")
        return self

    @property
    def source_names(self) -> list[str]:
        return self.sources.with_included(self.sources.by_name)


class TextLoader(yaml.SafeLoader):
    """Leaves scalars as text for the models to convert, so that YAML reads no 007 as 7 and no 0.1 as a float."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value!r} is there twice", problem_mark=key.start_mark)
            seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
        return super().construct_mapping(node, deep)


def read_config(folder: Path) -> Config:
    path = folder / FILE_NAME
    if not path.is_file():
        raise SettingError("no_config")
    if path.stat().st_size > MOST_BYTES:
        raise SettingError("config_too_large")
    return parse_config(path.read_bytes())


def parse_config(content: bytes | str) -> Config:
    # Both libraries quote the faulty text, which can hold a password, so only their reasons are passed on.
    try:
        return cast(Config, Config.model_validate(yaml.load(content, TextLoader)))
    except yaml.MarkedYAMLError as error:
        line = f" line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SettingError("config_not_yaml", line=line, reason=error.problem) from None
    except yaml.YAMLError:
        raise SettingError("not_utf8", file=FILE_NAME) from None
    except ValidationError as error:
        raise SettingError("several_faults", faults=[_fault(dict(each)) for each in error.errors()[:10]]) from None


def _fault(error: dict[str, Any]) -> Message:
    place = ".".join(str(part).partition(":")[0] for part in error["loc"] if part != "[key]")
    reason = error["ctx"]["error"].args[0] if error["type"] == "value_error" else error["msg"]
    if error["type"] in ("model_type", "dict_type"):
        reason = Message("expected_keys")
    if error["type"] == "string_pattern_mismatch":
        reason = Message("expected_currency")
    return Message("config_key_invalid" if place else "config_invalid", key=place, reason=reason)


AnyOptions = TypeVar("AnyOptions", bound=FileOptions)


def with_variables(name: str, options: AnyOptions) -> AnyOptions:
    """Fills in each ${VAR} of url and path. Done per source, so that no other command needs the variable."""
    filled = {key: expand(text, f"sources.{name}.{key}") for key, text in options if key in ("url", "path") and text}
    return options.model_copy(update=filled)


def expand(text: str, setting: Message | str) -> str:
    """The text with each ${VAR} filled in. `setting` is where the user wrote it."""

    def value(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        is_credential = "://" in before and ("@" in after or before.lower().endswith(("password=", "passwd=", "pwd=")))
        # A password may start or end with a space.
        if not (content := os.environ.get(found[1], "").strip("\r\n" if is_credential else None)):
            raise SettingError("variable_not_set", setting=setting, variable=found[1])
        return quote(content, safe="") if is_credential else content

    return VARIABLE.sub(value, text)
