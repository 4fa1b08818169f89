"""starloom.yml."""

import os
import re
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import quote

import yaml
from cronsim import CronSim, CronSimError
from pydantic import ConfigDict, Field, StringConstraints, ValidationError, field_validator, model_validator

from loaders.errors import SettingError, unknown
from loaders.options import Duration, FileOptions, Options, SourceOptions
from starloom.workspace.export_options import Export

FILE_NAME = "starloom.yml"
MOST_BYTES = 2**20
VARIABLE = re.compile(r"\$\{(\w+)\}")

CurrencyCode = Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_upper=True)]
FixedRate = Annotated[Decimal, Field(ge=Decimal("1e-12"), lt=10**6)]


class OpenCartOptions(SourceOptions):
    status_classes: dict[int, Literal["open", "complete", "cancelled", "refunded"]] = Field(default={})
    contacts: bool = False
    close_after: Duration = Field(default=timedelta(days=5), le=timedelta(days=366))


class RatesOptions(FileOptions):
    url: str | None = Field(default=None, repr=False)
    fixed: dict[CurrencyCode, FixedRate] = Field(default={})

    @model_validator(mode="after")
    def is_usable(self) -> Self:
        if self.fixed.get("EUR", 1) != 1:
            raise ValueError("fixed gives EUR for one unit of another currency, so it has no place for EUR")
        if self.url and not self.url.startswith(("https://", "http://", "${")):
            raise ValueError("url must start with https://")
        return self


class Sources(Options):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, SourceOptions] = Field(init=False)

    opencart: OpenCartOptions | None = None
    rates: RatesOptions | None = None

    @property
    def by_name(self) -> dict[str, FileOptions]:
        return {name: options for name, options in self if options is not None}

    def url_of(self, name: str) -> str:
        """A source's URL as it is written, or an empty text if it has none."""
        return getattr(self.by_name.get(name), "url", None) or ""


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


class Config(Options):
    currency: CurrencyCode = "EUR"
    sources: Sources = Sources()
    jobs: dict[str, Job] = Field(default={})
    exports: list[Export] = Field(default=[])
    notify: list[str] = Field(default=[], repr=False)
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
        """A shop has the packaged rates, whether or not it lists them."""
        names = list(self.sources.by_name)
        return names + (["rates"] if "opencart" in names and "rates" not in names else [])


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
        raise SettingError(f"There is no {FILE_NAME} here. Start with `starloom init`, or try `starloom demo DIR`.")
    if path.stat().st_size > MOST_BYTES:
        raise SettingError(f"{FILE_NAME} is over the limit of 1 MB.")
    return parse_config(path.read_bytes())


def parse_config(content: bytes | str) -> Config:
    # Both libraries quote the faulty text, which can hold a password, so only their reasons are passed on.
    try:
        return Config.model_validate(yaml.load(content, TextLoader))
    except yaml.MarkedYAMLError as error:
        line = f" line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SettingError(
            f"{FILE_NAME}{line}: {error.problem}. Use plain spaces, not tabs or no-break spaces, and put quotes"
            " around a value that holds ${...}, # or *."
        ) from None
    except yaml.YAMLError:
        raise SettingError(f"{FILE_NAME} is not UTF-8 text. Save it as UTF-8.") from None
    except ValidationError as error:
        raise SettingError("\n".join(f"{FILE_NAME}: {_fault(dict(each))}" for each in error.errors()[:10])) from None


def _fault(error: dict[str, Any]) -> str:
    place = ".".join(str(part).partition(":")[0] for part in error["loc"] if part != "[key]")
    reason = error["msg"].removeprefix("Value error, ")
    if error["type"] in ("model_type", "dict_type"):
        reason = "expected keys with values, such as `url: ...`"
    if error["type"] == "string_pattern_mismatch":
        reason = "expected a currency's three letters, such as EUR"
    return f"{place}: {reason}" if place else reason


AnyOptions = TypeVar("AnyOptions", bound=FileOptions)


def with_variables(name: str, options: AnyOptions) -> AnyOptions:
    """Fills in each ${VAR} of url and path. Done per source, so that no other command needs the variable."""
    filled = {}
    for key in ("url", "path"):
        if text := getattr(options, key, None):
            filled[key] = expand(text, f"sources.{name}.{key}")
    return options.model_copy(update=filled)


def expand(text: str, place: str) -> str:
    def value(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        is_credential = "://" in before and ("@" in after or before.lower().endswith(("password=", "passwd=", "pwd=")))
        # A password may start or end with a space.
        if not (content := os.environ.get(found[1], "").strip("\r\n" if is_credential else None)):
            raise SettingError(
                f"{place} needs the environment variable {found[1]}. Put {found[1]}=... in .env, or export it."
            )
        return quote(content, safe="") if is_credential else content

    return VARIABLE.sub(value, text)
