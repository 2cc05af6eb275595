"""The server's options and limits. docs/hosting.md describes each."""

import ipaddress
from pathlib import Path
from typing import Annotated, Any

import platformdirs
from pydantic import AfterValidator, Field, PositiveInt, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from tavla.formats.decoding import MAX_BYTES
from tavla.rules.errors import TavlaError, quoted
from tavla.server.common import defaults
from tavla.server.common.urls import origin_of

_PREFIX = "TAVLA_"
_BUILT_SITE = Path(__file__).parents[4] / "build" / "site"  # where `make site` puts it


def _default_database() -> str:
    return str(platformdirs.user_data_path("tavla", appauthor=False) / "tavla.sqlite3")


def _origin(url: str) -> str:
    if origin := origin_of(url):
        return origin
    raise PydanticCustomError("origin", "the public URL must be like https://tavla.example.org")


def _networks(text: str) -> str:
    try:
        return ",".join(str(ipaddress.ip_network(part)) for part in text.replace(",", " ").split())
    except ValueError:
        reason = "it should be IP addresses or networks, like 10.0.0.5,172.16.0.0/12"
        raise PydanticCustomError("networks", reason) from None


def _folder(path: Path) -> Path:
    if path == _BUILT_SITE or path.is_dir():
        return path
    raise PydanticCustomError("folder", "it should be a folder")


NonNegative = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Settings(BaseSettings):
    """A field that is not given is read from its variable: `port` from `TAVLA_PORT`."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)

    host: str = defaults.HOST
    port: Annotated[int, Field(ge=0, le=65535)] = defaults.PORT
    database: str = Field(default_factory=_default_database)
    public_url: Annotated[str, AfterValidator(_origin)] | None = None
    trusted_proxies: Annotated[str, AfterValidator(_networks)] | None = None
    site: Annotated[Path, AfterValidator(_folder)] = _BUILT_SITE

    claim_seconds: NonNegative = 60
    offer_seconds: NonNegative = 120
    device_link_seconds: NonNegative = 600

    # A visitor may use a burst at once, and regains it at the rate beside it.
    request_burst: PositiveInt = 2000
    requests_per_second: NonNegative = 200
    new_table_burst: PositiveInt = 200
    new_tables_per_second: NonNegative = 0.1
    engine_job_burst: PositiveInt = 1000
    engine_jobs_per_second: NonNegative = 10
    new_player_burst: PositiveInt = 20
    new_players_per_second: NonNegative = 0.02
    upload_megabyte_burst: PositiveInt = 500
    upload_megabytes_per_second: NonNegative = 0.05
    address_factor: PositiveInt = 10

    max_upload_megabytes: Annotated[int, Field(ge=1, le=MAX_BYTES // 2**20)] = 8
    max_reviews: PositiveInt = 10_000
    max_review_megabytes: PositiveInt = 1000
    max_sockets: PositiveInt = 10_000
    max_sockets_per_address: PositiveInt = 1000
    max_watchers_per_table: Annotated[int, Field(ge=0)] = 50
    max_tables_in_memory: PositiveInt = 5000

    @property
    def max_upload_bytes(self) -> int:
        """`max_upload_megabytes`, in bytes."""
        return self.max_upload_megabytes * 2**20

    @property
    def push_stand_ins(self) -> list[str]:
        """Origins that pass for push services. No flag or variable sets any, only a subclass."""
        return []


def load_settings(**flags: Any) -> Settings:
    """The settings from the flags that are not None, then the environment, then the defaults."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        name, reason = str(problem["loc"][0]), problem["msg"].replace("Input", "it")
        source = f"--{name.replace('_', '-')}" if name in given else _PREFIX + name.upper()
        raise TavlaError(f"{source} cannot be {quoted(problem['input'])}: {reason}") from None
