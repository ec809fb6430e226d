"""Fixtures for the whole suite. Servers start on first use, and their libraries load only then."""

import gc
import os
import shutil
import uuid
from pathlib import Path

import pytest
import structlog
from hypothesis import HealthCheck, is_hypothesis_test, settings

from tests.fakes.anthropic import FakeAnthropic
from tests.fakes.programs import needs, unavailable
from tests.fakes.stripe import FakeStripe
from tests.fakes.telegram import FakeTelegram

# As the `atlas` command does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(10_000, 2_000, 10)

settings.register_profile("atlas", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("atlas")

_SERVERS = {"temporal_program", "postgres_server", "s3_endpoint", "chromium"}
_AWS = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _SERVERS.intersection(item.fixturenames) or is_hypothesis_test(item.function):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Every module and test is loaded by now and stays, so no collection of garbage need walk through them."""
    gc.freeze()


def _isolate(patch):
    for name in list(os.environ):
        if name.startswith(("ATLAS_", "ANTHROPIC_", "AWS_")):
            patch.delenv(name)
    for name, value in _AWS.items():
        patch.setenv(name, value)
    patch.setenv("ATLAS_SPEECH_MODEL", "off")
    patch.setenv("ATLAS_EMBEDDINGS", "off")
    patch.setenv("ATLAS_ENCODER", "off")


@pytest.fixture(autouse=True, scope="session")
def _isolated_session():
    """Fixtures of wider scope must not see a developer's keys either."""
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch)
        yield


@pytest.fixture(autouse=True, scope="session")
def _plain_tracebacks():
    """Left to itself, structlog draws every local of every frame, which takes seconds for each logged exception."""
    renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(processors=[*structlog.get_config()["processors"][:-1], renderer])


@pytest.fixture(autouse=True)
def _isolated_test(monkeypatch):
    _isolate(monkeypatch)


@pytest.fixture
def anthropic():
    with FakeAnthropic() as fake:
        yield fake


@pytest.fixture
def telegram():
    with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def stripe():
    with FakeStripe() as fake:
        yield fake


@pytest.fixture(scope="session")
def temporal_program():
    from atlas.domain.errors import AtlasError
    from atlas.services.temporal.program import find_temporal

    try:
        return find_temporal()
    except AtlasError as error:
        return unavailable(str(error))


@pytest.fixture(scope="session")
def temporal_address(temporal_program, tmp_path_factory):
    """One server for the session. Tests whose workflow ids or task queues could meet take `temporal_namespace`."""
    from anyio.from_thread import start_blocking_portal

    from atlas.services.temporal.server import embedded_temporal

    starting = embedded_temporal(tmp_path_factory.mktemp("temporal"), ui=False)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(starting) as server:
        yield server.address


@pytest.fixture
def temporal_namespace(temporal_address):
    """A new namespace on the session's server, ready for use."""
    from anyio.from_thread import start_blocking_portal

    from tests.fakes.temporal import create_namespace

    name = f"test-{uuid.uuid4().hex}"
    with start_blocking_portal() as portal:
        portal.call(create_namespace, temporal_address, name)
    return name


@pytest.fixture(scope="session")
def postgres_server():
    from tests.fakes.postgres import running_postgres

    with running_postgres() as server:
        yield server


def _migrated(url):
    from atlas.tenants.db.database import Database

    database = Database(url)
    database.migrate()
    database.close()


@pytest.fixture(scope="session")
def migrated_postgres(postgres_server):
    """The name of a database to copy, which is quicker than migrating another."""
    _migrated(postgres_server.add_database("migrated"))
    return "migrated"


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "atlas.db"
    _migrated(f"sqlite:///{path}")
    return path


def _starts_migrated(request):
    return not {"platform", "stage"}.isdisjoint(request.fixturenames)


@pytest.fixture
def postgres_url(request, postgres_server):
    """Empty, unless the test takes `platform` or `stage`, which would migrate it anyway."""
    template = request.getfixturevalue("migrated_postgres") if _starts_migrated(request) else "template1"
    with postgres_server.database(template) as url:
        yield url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    if _starts_migrated(request):
        shutil.copy(request.getfixturevalue("migrated_sqlite"), tmp_path)
    return f"sqlite:///{tmp_path / 'atlas.db'}"


@pytest.fixture(scope="session")
def s3_endpoint():
    """moto's server, which answers for KMS too."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def s3_bucket(s3_endpoint):
    """The name of a new bucket that keeps versions."""
    import boto3

    name = f"test-{uuid.uuid4().hex}"
    s3 = boto3.client("s3", endpoint_url=s3_endpoint)
    s3.create_bucket(Bucket=name)
    s3.put_bucket_versioning(Bucket=name, VersioningConfiguration={"Status": "Enabled"})
    return name


@pytest.fixture
def kms_key_id(s3_endpoint):
    import boto3

    return boto3.client("kms", endpoint_url=s3_endpoint).create_key()["KeyMetadata"]["Arn"]


@pytest.fixture(scope="session")
def chromium():
    return needs("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def shared_data():
    """Evaluation data that is kept beside the repository. It is not ours to ship, so CI may lack it too."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared folder beside the repository")
    return folder


@pytest.fixture
def platform(tmp_path, database_url):
    """Storage alone, on each database, with a clock that stands at 06:00 in New York on Monday 2 March 2026."""
    from atlas.runtime.platform import open_platform
    from atlas.settings import Settings
    from atlas.simulation.clock.stepper import SteppedClock
    from tests.fakes.traders import local

    settings = Settings(home=tmp_path / "home", database_url=database_url)
    with open_platform(settings, SteppedClock(local("2026-03-02 06:00"))) as opened:
        yield opened


@pytest.fixture(scope="session")
def blank_home(tmp_path_factory):
    """A home to copy, and its release. Migrating one and parsing the other take longer than most billing tests."""
    from atlas.runtime.platform import open_platform
    from atlas.settings import Settings

    folder = tmp_path_factory.mktemp("blank")
    with open_platform(Settings(home=folder / "copied")):
        pass
    with open_platform(Settings(home=shutil.copytree(folder / "copied", folder / "open"))) as platform:
        yield folder / "copied", platform.releases


@pytest.fixture
def office(blank_home, tmp_path, stripe):
    """Billing on SQLite and the fake Stripe, with no Temporal."""
    from tests.billing.office import office_at

    home, releases = blank_home
    with office_at(shutil.copytree(home, tmp_path / "home"), stripe, releases=releases) as office:
        yield office


@pytest.fixture
async def stage(tmp_path, temporal_address, anthropic, telegram, monkeypatch):
    """A test that also takes a database or a bucket names that fixture first, so that it outlives the stage."""
    from tests.journeys.stage import Stage

    stage = Stage(tmp_path / "home", temporal_address, anthropic, telegram, monkeypatch)
    yield stage
    await stage.stop()
    assert anthropic.rejections == []


@pytest.fixture
def atlas(tmp_path):
    """The real command on a new home. A test that calls `atlas.up()` also takes `temporal_program`."""
    from tests.journeys.process import Installation

    installation = Installation(tmp_path)
    yield installation
    installation.stop()
