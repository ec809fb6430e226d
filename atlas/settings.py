"""Every setting, read from the environment."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, TypeAdapter, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from atlas.domain.business.plans import Catalogue, PricePlan, TrialDays, catalogue_of, check_plans
from atlas.domain.errors import AtlasError
from atlas.domain.operating.bots import id_in_token

PREFIX = "ATLAS_"


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address that starts with http:// or https://")
    return value.rstrip("/")


def _secret_address(value: SecretStr) -> SecretStr:
    _web_address(value.get_secret_value())
    return value


def _host_name(value: str) -> str:
    if not all(label.isascii() and label.replace("-", "a").replace("_", "a").isalnum() for label in value.split(".")):
        raise ValueError("it must be a host's name, with no scheme or port")
    return value


def _issuer(value: str) -> str:
    if value.startswith("http://") and urlsplit(value).hostname not in ("127.0.0.1", "::1", "localhost"):
        raise ValueError("it must start with https://")
    return value


def _price_list(value: str) -> str:
    try:
        prices = [Decimal(part) for part in value.split(",")]
    except ArithmeticError:
        prices = []
    if len(prices) != 5 or not all(price.is_finite() and price >= 0 for price in prices):
        raise ValueError("it must be five prices: input, output, cache read, 5-minute write, 1-hour write")
    return value


def _workspace_id(value: str) -> str:
    if not (value.isascii() and value.startswith("wrkspc_") and value.removeprefix("wrkspc_").isalnum()):
        raise ValueError("it must be a workspace's id, which starts with wrkspc_, and not its name")
    return value


def _webhook_secret(value: SecretStr) -> SecretStr:
    text = value.get_secret_value()
    if len(text) > 256 or not (text.isascii() and text.replace("_", "a").replace("-", "a").isalnum()):
        raise ValueError("Telegram allows only letters, digits, _ and -, up to 256 of them")
    return value


def _split_tokens(value: SecretStr) -> list[str]:
    return [token.strip() for token in value.get_secret_value().split(",") if token.strip()]


def _bot_tokens(value: SecretStr) -> SecretStr:
    ids = [id_in_token(token) for token in _split_tokens(value)] or [None]
    if None in ids:
        raise ValueError(f"token {ids.index(None) + 1} does not look like those from @BotFather, such as 123456:AAEx")
    if repeated := [bot_id for bot_id in ids if ids.count(bot_id) > 1]:
        raise ValueError(f"it names bot {repeated[0]} twice, and only its newest token works")
    return value


def _smtp_address(value: SecretStr) -> SecretStr:
    wanted = ValueError("it must look like smtp://NAME:PASSWORD@HOST:587 or smtps://, with / # ? and @ percent-encoded")
    try:
        parts = urlsplit(value.get_secret_value())
        port = parts.port
    # Their text would quote part of the password.
    except ValueError:
        raise wanted from None
    if parts.scheme not in ("smtp", "smtps") or not parts.hostname or port == 0 or parts.path.strip("/"):
        raise wanted
    return value


def _password(value: SecretStr) -> SecretStr:
    password = value.get_secret_value().strip()
    if len(password) < 12:
        raise ValueError("it must have at least 12 characters")
    return SecretStr(password)


def _plan_list(value: object) -> tuple[PricePlan, ...]:
    try:
        return check_plans(
            TypeAdapter(tuple[PricePlan, ...]).validate_python(json.loads(value) if isinstance(value, str) else value)
        )
    except json.JSONDecodeError:
        raise ValueError('it must be JSON, such as [{"name": "Pro", "prices": ["price_123"]}]') from None
    except ValidationError as error:
        where, cause = error.errors()[0]["loc"], error.errors()[0]["msg"].lower()
        if not where:
            raise ValueError("it must be a list of plans, in square brackets") from None
        raise ValueError(": ".join([f"plan {int(where[0]) + 1}", *map(str, where[1:2]), cause])) from None


WebAddress = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, str_strip_whitespace=True, hide_input_in_errors=True
    )

    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Path("~/.atlas")
    # Says that this environment has only one role's secrets and rights.
    role: Literal["web", "control", "agent", "alfred", "jobs"] | None = None
    host: str = "127.0.0.1"
    public_url: WebAddress | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    otlp_endpoint: Annotated[SecretStr, AfterValidator(_secret_address)] | None = None
    burst_seconds: Annotated[float, Field(ge=0, le=30)] = 1.5

    model_provider: Literal["anthropic", "bedrock", "vertex"] = "anthropic"
    model_region: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")] | None = None
    model_endpoint: WebAddress | None = None
    vertex_project: str | None = None
    bedrock_api_key: SecretStr | None = Field(None, validation_alias="AWS_BEARER_TOKEN_BEDROCK")
    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_base_url: WebAddress | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    anthropic_workspace: Annotated[str, AfterValidator(_workspace_id)] | None = None
    monthly_ceiling_usd: Annotated[Decimal, Field(gt=0, le=1_000_000_000)] | None = None
    model: str | None = None
    model_prices: Annotated[str, AfterValidator(_price_list)] | None = None

    telegram_token: Annotated[SecretStr, AfterValidator(_bot_tokens)] | None = None
    telegram_api_url: WebAddress | None = None
    telegram_webhook_secret: Annotated[SecretStr, AfterValidator(_webhook_secret)] | None = None
    operator_chat: int | None = None
    console_password: Annotated[SecretStr, AfterValidator(_password)] | None = None
    console_url: Annotated[WebAddress, AfterValidator(lambda url: url.removesuffix("/console"))] | None = None
    oidc_issuer: Annotated[WebAddress, AfterValidator(_issuer)] | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    alfred_seconds: Annotated[float, Field(ge=0.1, le=120)] = 30.0
    docs_url: WebAddress | None = None
    heartbeat_url: Annotated[SecretStr, AfterValidator(_secret_address)] | None = None

    stripe_api_key: SecretStr | None = None
    stripe_webhook_secret: SecretStr | None = None
    stripe_api_url: WebAddress | None = None
    stripe_price: str | None = None
    stripe_founding_price: str | None = None
    founding_seats: Annotated[int, Field(ge=0)] = 20
    plans: Annotated[tuple[PricePlan, ...], NoDecode, BeforeValidator(_plan_list)] = ()
    trial_days: TrialDays = 0
    promotion_codes: bool = False
    legal_folder: Path | None = None
    business_name: str = "Atlas"
    support_email: Annotated[str, Field(pattern=r"^[^@\s]+@[^@\s]+$")] | None = None
    smtp_url: Annotated[SecretStr, AfterValidator(_smtp_address)] | None = None
    # Says that crisis alerts reach a person by way of Prometheus, where there is no operator chat.
    alerts_by_prometheus: bool = False

    # Each is a folder or s3://bucket/prefix. The default is a folder in the home.
    key_store: str | None = None
    key_mirror: str | None = None
    archive_store: str | None = None
    backup_store: str | None = None
    master_key_file: Path | None = None
    kms_key_id: str | None = None
    previous_kms_key_id: str | None = None

    database_url: SecretStr | None = None
    database_connections: Annotated[int, Field(ge=5)] = 10
    # The console and `atlas revenue` give each trader's last 30 days, and Alfred the month so far.
    retention_days: Annotated[int, Field(ge=35, le=36_500)] = 90
    temporal_address: str | None = None
    temporal_namespace: str = "default"
    temporal_api_key: SecretStr | None = None
    temporal_tls: bool = False
    temporal_client_cert: Path | None = None
    temporal_client_key: Path | None = None
    temporal_ca: Path | None = None
    temporal_server_name: Annotated[str, AfterValidator(_host_name)] | None = None
    temporal_ui: bool = False
    task_queue: str = "atlas"
    drain_seconds: Annotated[float, Field(ge=0, le=600)] = 3

    encoder: bool = True
    encoder_folder: Path | None = None
    embeddings: bool = True
    embedding_cache: Path | None = None

    speech_model: str | None = None
    voice_seconds: Annotated[int, Field(ge=1, le=480)] = 300
    attachment_slots: Annotated[int, Field(ge=1, le=64)] = 2

    hyperliquid_url: WebAddress | None = None
    flex_url: WebAddress | None = None

    news_calendar: Path | None = None
    helplines: Path | None = None

    @property
    def has_model(self) -> bool:
        """A cloud needs no key of Atlas's: it may know the machine."""
        return self.model_provider != "anthropic" or self.anthropic_api_key is not None

    @property
    def telegram_tokens(self) -> list[str]:
        return _split_tokens(self.telegram_token) if self.telegram_token else []

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.plans, self.stripe_price, self.stripe_founding_price)

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]).upper()
            variable = name if name.startswith("ANTHROPIC_") else PREFIX + name
            cause = problem["msg"].removeprefix("Value error, ")
            raise AtlasError(
                f"{variable} is not valid: {cause[0].lower()}{cause[1:]}. Correct it or unset it."
            ) from None


def variable_of(field: str) -> str:
    alias = Settings.model_fields[field].validation_alias
    return alias if isinstance(alias, str) else PREFIX + field.upper()
