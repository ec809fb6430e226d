"""The two ways to run Atlas, under supervision: the roles apart on PostgreSQL, and `atlas up` on SQLite."""

import logging
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from atlas.services.temporal.program import find_temporal
from atlas.services.temporal.server import server_arguments
from tests.fakes import postgres
from tests.fakes.programs import free_port
from tests.fakes.waiting import eventually
from tests.soak.clerk import Clerk
from tests.soak.disk import Disk
from tests.soak.forks import ForkServer
from tests.soak.services import Anthropic, Kms, Stripe, Telegram
from tests.soak.supervisor import Supervised

THIS_CHECKOUT = Path(__file__).parents[2]
ROLES = ("web", "control", "agent", "alfred")
REPLICAS = 2
START_SECONDS = 180
_AWS_KEYS = {"aws_access_key_id": "testing", "aws_secret_access_key": "testing"}
_ATLAS = "from atlas.cli.main import main; main()"
_PRELOADS = (
    "import atlas.cli.main, atlas.runtime.node, atlas.runtime.serving, alembic.command, anthropic, stripe, telegram",
    "import atlas.ops.views.trader_summary, atlas.web.console, httpx2, stripe._stripe_client",
    "from atlas.shared.release import build_release; build_release({})",
)
# Each of boto3's sessions would parse megabytes of AWS's API definitions.
_AWS_PRELOAD = """
import boto3, botocore.session, psycopg, sqlalchemy.dialects.postgresql
loader = botocore.session.create_loader()
botocore.session.create_loader = lambda *_: loader
loader.load_data_with_path("endpoints")
loader.load_service_model("kms", "service-2", api_version=None)
"""


class _Deployment:
    """`checkout` is the code that a process runs when it next starts."""

    preloads = _PRELOADS

    def __init__(self, folder, checkout=THIS_CHECKOUT):
        self.folder, self.checkout = folder, checkout
        self.atlas, self.web_ports = [], []
        self.blows = []
        self._lost_files = {}
        self._is_store_lost = False
        self._stack = ExitStack()
        self._env = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("ATLAS", "ANTHROPIC", "AWS"))},
            "ATLAS_ENCODER": "off",
            "ATLAS_SPEECH_MODEL": "off",
            "ATLAS_BURST_SECONDS": "0.3",
            "ATLAS_ALFRED_SECONDS": "10",
            "ATLAS_LOG_LEVEL": "debug",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def __enter__(self):
        with ExitStack() as self._stack:
            enter = self._stack.enter_context
            checkouts = {self.checkout, THIS_CHECKOUT}
            self._forks = {each: enter(ForkServer(each, self.folder, self.preloads)) for each in checkouts}
            self.disk = enter(Disk(self.folder / "disk"))
            self.anthropic, self.telegram, self.stripe = enter(Anthropic()), enter(Telegram()), enter(Stripe())
            self._outward = self.telegram.env | self.stripe.env | {"ATLAS_TELEGRAM_WEBHOOK_SECRET": "soak"}
            self.clerk = enter(Clerk(lambda: (self._forks[self.checkout], dict(self._env))))
            self._start()
            eventually(lambda: all(each.serving for each in self.atlas) and self.telegram.webhook_url, START_SECONDS)
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *details):
        return self._stack.__exit__(*details)

    def roles_down(self):
        return [role for role in ROLES if not any(each.serving for each in self.playing(role))]

    def public_files(self):
        """All that is stored unencrypted and may be read by anyone on call."""
        files = [*self.folder.glob("*.log"), *self.disk.path.glob("*.log"), *self.temporal_folder.glob("temporal.*")]
        return {file.name: file.read_bytes() for file in files} | self._lost_files

    @contextmanager
    def striking_the_sender(self, after_seconds=0):
        """Around whatever may end the process that sends, or keep it from recording a send."""
        began = time.monotonic()
        yield
        self.blows.append((began, time.monotonic() + after_seconds))

    def _remove_temporals_store(self):
        for file in self.temporal_folder.glob("temporal.db*"):
            with suppress(FileNotFoundError):
                self._lost_files[f"lost {file.name} {len(self._lost_files)}"] = file.read_bytes()
                file.unlink()

    def _supervise(self, name, start, port=None, logs=None):
        return self._stack.enter_context(Supervised(name, (logs or self.folder) / f"{name}.log", start, port))

    def _start_atlas(self, arguments, env, log):
        with Path(os.devnull).open("rb") as nothing:
            argv = ["atlas", *map(str, arguments)]
            return self._forks[self.checkout].start(_ATLAS, argv, self._env | env, (nothing, log, log))


class Cluster(_Deployment):
    """PostgreSQL and Temporal share the disk. Keys are in folders, wrapped by moto's KMS."""

    preloads = (*_PRELOADS, _AWS_PRELOAD)

    def playing(self, role):
        return [each for each in self.atlas if each.name.startswith(role)]

    def kill_temporal(self, down_seconds):
        return self._temporal.stop(signal.SIGKILL, down_seconds)

    def lose_temporals_store(self, down_seconds, _chance):
        """Nobody runs `atlas reconcile`."""
        self._is_store_lost = True
        if process := self.kill_temporal(down_seconds):
            process.wait()
        # Temporal makes its tables only in a new file, so each start begins afresh until one has got that far.
        eventually(lambda: _listens(self._temporal_port), START_SECONDS)
        self._is_store_lost = False
        return process

    def disk_writers(self):
        """Root may not always limit another user's processes, so PostgreSQL is left to the disk that fills."""
        return self._temporal.family()

    def _start(self):
        self._start_temporal()
        self._start_postgres()
        self._start_aws()
        self.web_ports = [free_port() for _ in range(REPLICAS)]
        self._env |= {"ATLAS_HOME": str(self.folder / "clerk"), "ATLAS_PUBLIC_URL": _url(self.web_ports[0])}
        # The first command makes the tables and the keys, as the chart's job does.
        self.clerk.run("migrate")
        secrets = {"web": self._outward, "control": self._outward, "agent": self.anthropic.env, "alfred": {}}
        for role in ROLES:
            for replica, port in enumerate(self.web_ports):
                name, inner = f"{role}-{replica}", free_port()
                env = secrets[role] | {"ATLAS_HOME": str(self.folder / name)}
                start = partial(self._start_atlas, ["serve", role, "--port", port, "--inner-port", inner], env)
                self.atlas.append(self._supervise(name, start, inner))

    def _start_temporal(self):
        port, self.temporal_folder = free_port(), self.disk.path / "temporal"
        self.temporal_folder.mkdir()
        command = [find_temporal(), *server_arguments(port, None)]

        def start(log):
            if self._is_store_lost:
                self._remove_temporals_store()
            return _run(command, log, cwd=self.temporal_folder)

        self._temporal, self._temporal_port = self._supervise("temporal-server", start), port
        self._env["ATLAS_TEMPORAL_ADDRESS"] = f"127.0.0.1:{port}"
        eventually(lambda: _listens(port), START_SECONDS)

    def _start_postgres(self):
        port, data = free_port(), self.disk.path / "postgres"
        data.mkdir()
        self.folder.chmod(0o755)  # The server may run as another user.
        command, run_as = postgres.initialise(data, port)
        self.postgres = self._supervise("postgres", partial(_run, command, **run_as))
        # Killed outright, it would leave its shared memory behind.
        self._stack.callback(lambda: (process := self.postgres.stop(signal.SIGQUIT, 60)) and process.wait())
        server = postgres.Postgres(port)
        eventually(server.is_up, START_SECONDS)
        server.add_owner()
        self._env["ATLAS_DATABASE_URL"] = server.add_database("atlas")

    def _start_aws(self):
        import boto3
        from moto.server import ThreadedMotoServer

        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
        moto.start()
        self._stack.callback(moto.stop)
        port = moto.get_host_and_port()[1]
        self.kms = self._stack.enter_context(Kms(port))
        aws = boto3.Session(region_name="us-east-1", **_AWS_KEYS)
        # moto's S3 would cost more than Atlas does, and fails if a bucket changes while it is listed.
        stores = {
            store: self.folder / store.lower() for store in ("KEY_STORE", "KEY_MIRROR", "ARCHIVE_STORE", "BACKUP_STORE")
        }
        for folder in stores.values():
            folder.mkdir(mode=0o700)
        self._env |= {
            **{name.upper(): value for name, value in _AWS_KEYS.items()},
            **dict.fromkeys(("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"), os.devnull),
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_ENDPOINT_URL": _url(port),
            "AWS_ENDPOINT_URL_KMS": self.kms.url,
            "ATLAS_KMS_KEY_ID": aws.client("kms", endpoint_url=_url(port)).create_key()["KeyMetadata"]["Arn"],
            **{f"ATLAS_{store}": str(folder) for store, folder in stores.items()},
        }


class OneMachine(_Deployment):
    """The home and the log share the disk."""

    def playing(self, _role):
        return self.atlas

    def kill_temporal(self, _down_seconds):
        """Starting it again is for `atlas up` to do."""
        return self._signal_temporal(signal.SIGKILL)

    def lose_temporals_store(self, down_seconds, chance):
        """Under a running Atlas, or while it is down. Nobody runs `atlas reconcile`."""
        if chance.random() < 0.5:
            if process := self._signal_temporal(signal.SIGSTOP):
                self._remove_temporals_store()
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            return process
        with self.striking_the_sender():
            self._is_store_lost = True
            return self.atlas[0].stop(signal.SIGKILL, down_seconds)

    def _signal_temporal(self, how):
        for process in self.atlas[0].family():
            with suppress(psutil.NoSuchProcess):
                if "start-dev" in process.cmdline():
                    process.send_signal(how)
                    return process
        return None

    def disk_writers(self):
        return self.atlas[0].family()

    def _start(self):
        port, home = free_port(), self.disk.path / "home"
        self.web_ports, self.temporal_folder = [port], home / "temporal"
        self._env["ATLAS_HOME"] = str(home)
        self._stack.callback(lambda: [shutil.copy(log, self.folder) for log in self.disk.path.glob("**/*.log*")])

        def start(log):
            if self._is_store_lost:
                self._is_store_lost = False
                self._remove_temporals_store()
            return self._start_atlas(["up", "--port", port], self._outward | self.anthropic.env, log)

        self.atlas.append(self._supervise("up", start, port, self.disk.path))


def _run(command, log, **options):
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)


def _url(port):
    return f"http://127.0.0.1:{port}"


def _listens(port):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0
