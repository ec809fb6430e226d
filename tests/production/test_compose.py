"""The Compose file, with no Docker engine: Compose reads it, and real programs are given what it gives containers."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
import yaml

from atlas.services.temporal import server
from tests.fakes.anthropic import say
from tests.fakes.conda import conda_program
from tests.fakes.postgres import running_postgres
from tests.fakes.programs import free_port, needs
from tests.fakes.prometheus import RULE_FILES
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually
from tests.journeys.process import ATLAS

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "compose/example.env").read_text()
RECEIVERS = re.findall(r"^# +ALERT_RECEIVER='(.+)'", EXAMPLE, re.M)
DYNAMIC_CONFIG = yaml.safe_load((ROOT / "compose/temporal/dynamic-config.yaml").read_text())
FILLED_IN = {
    "DOMAIN": "coach.example.com",
    "COPY_FOLDER": "/mnt/safe",
    "DB_PASSWORD_ROOT": "a1" * 24,
    "DB_PASSWORD_ATLAS": "b2" * 24,
    "DB_PASSWORD_TEMPORAL": "c3" * 24,
    "GRAFANA_PASSWORD": "d4" * 24,
    "ALERT_RECEIVER": RECEIVERS[0],
}


class Receiver(FakeServer):
    def __init__(self):
        super().__init__()
        self.pages = []

    def handle(self, request):
        self.pages.append(request.fields())
        return HttpResponse(200, {})


@pytest.fixture
def config(tmp_path):
    """Runs `docker-compose config` in a clone, with example.env filled in."""
    folder = tmp_path / "clone/compose"
    shutil.copytree(ROOT / "compose", folder, ignore=shutil.ignore_patterns("*.env"))
    (folder.parent / "helm").symlink_to(ROOT / "helm")

    def run(settings=None, **changes):
        lines = [f"{name}='{value}'" for name, value in (FILLED_IN | changes).items()]
        (folder / ".env").write_text("\n".join([EXAMPLE, *lines]))
        (folder / "atlas.env").write_text("".join(f"{name}={value}\n" for name, value in (settings or {}).items()))
        command = [conda_program("docker-compose"), "config", "--format=json"]
        return subprocess.run(command, cwd=folder, env={"HOME": str(tmp_path)}, capture_output=True, text=True)

    run.folder = folder
    return run


def model(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def on_this_machine(service, words, places=None):
    """The words of a service, with its mounts, and the names of other services, changed for their places here."""
    mounts = {each["target"]: each["source"] for each in service["volumes"] if each["type"] == "bind"}
    places = mounts | (places or {})
    pattern = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    return [re.sub(pattern, lambda found: str(places[found[0]]), word) for word in words]


@contextmanager
def running(command, log, **options):
    with log.open("a") as output, subprocess.Popen(command, stdout=output, stderr=output, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def get(url):
    try:
        response = httpx.get(url, timeout=30)
    except httpx.TransportError:
        return None
    return response if response.is_success else None


@pytest.mark.brief
def test_compose_refuses_a_key_that_is_not_in_its_specification(config):
    file = config.folder / "compose.yaml"
    file.write_text(file.read_text().replace("healthcheck:", "health_check:", 1))
    assert "health_check" in config().stderr


@pytest.mark.parametrize("name", FILLED_IN)
@pytest.mark.brief
def test_nothing_starts_with_a_password_or_the_receiver_left_empty(config, name):
    done = config(**{name: ""})
    assert (done.returncode != 0, name in done.stderr, f"\n{name}=\n" in EXAMPLE) == (True, True, True)


@pytest.mark.brief
def test_images_are_pinned_servers_are_watched_and_only_https_is_public(config):
    services = model(config())["services"]
    awaited = {
        name
        for each in services.values()
        for name, wait in each.get("depends_on", {}).items()
        if wait["condition"] == "service_completed_successfully"
    }
    for name, service in services.items():
        assert name == "atlas" or re.search(r":v?\d+\.\d+", service["image"])
        assert (service["restart"], "healthcheck" in service) == (
            ("no", False) if name in awaited else ("unless-stopped", True)
        )
        sources = [each["source"] for each in service["volumes"] if each["type"] == "bind" and each.get("read_only")]
        assert [source for source in sources if not Path(source).exists()] == []
    ports = [(name, port) for name, each in services.items() for port in each.get("ports", [])]
    assert [(name, port["published"]) for name, port in ports if port.get("host_ip") != "127.0.0.1"] == [
        ("caddy", "443")
    ]
    assert [name for name, each in services.items() if "data" in each["networks"] and len(each["networks"]) > 1] == [
        "atlas"
    ]
    held = json.dumps(services["atlas"])
    assert [name for name, value in FILLED_IN.items() if "PASSWORD" in name and value in held] == ["DB_PASSWORD_ATLAS"]


@pytest.mark.brief
def test_atlas_and_prometheus_link_to_the_same_runbook(config):
    docs = "https://git.example.com/docs"
    atlas, prometheus = map(model(config(DOCS_URL=docs))["services"].get, ("atlas", "prometheus"))
    assert (atlas["environment"]["ATLAS_DOCS_URL"], prometheus["environment"]["DOCS_URL"]) == (docs, docs)


@pytest.mark.brief
def test_the_caddyfile_is_the_manuals_which_is_tested(config):
    (documented,) = re.findall(r"```caddyfile\n(.*?)```", (ROOT / "docs/operating.md").read_text(), re.S)
    file, env = config.folder / "Caddyfile", model(config())["services"]["caddy"]["environment"]
    assert file.read_text() == documented.replace("coach.example.com", "{$DOMAIN}").replace("127.0.0.1:", "atlas:")
    adapt = [needs("caddy"), "adapt", "--config", file]
    adapted = subprocess.run(adapt, env=env | {"HOME": config.folder}, capture_output=True, check=True)
    (site,) = json.loads(adapted.stdout)["apps"]["http"]["servers"].values()
    assert (site["listen"], site["routes"][0]["match"]) == ([":443"], [{"host": ["coach.example.com"]}])


@pytest.mark.brief
def test_grafana_is_pointed_at_prometheus_and_the_charts_dashboards(config):
    grafana = model(config())["services"]["grafana"]
    provisioned = [f"/etc/grafana/provisioning/{kind}" for kind in ("datasources", "dashboards")]
    sources, boards = (
        yaml.safe_load(next(Path(folder).iterdir()).read_text()) for folder in on_this_machine(grafana, provisioned)
    )
    assert [(each["type"], each["url"]) for each in sources["datasources"]] == [
        ("prometheus", "http://prometheus:9090")
    ]
    paths = (
        boards["providers"][0]["options"]["path"],
        grafana["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"],
    )
    folder, home = map(Path, on_this_machine(grafana, paths))
    assert (folder.resolve(), home.is_file()) == (ROOT / "helm/atlas/files/dashboards", True)


@pytest.mark.parametrize("receiver", [*RECEIVERS, "pigeon_configs: [{}]"])
@pytest.mark.brief
def test_amtool_takes_each_example_receiver_and_no_other(config, receiver, tmp_path):
    (tmp_path / "am.yaml").write_text(model(config(ALERT_RECEIVER=receiver))["configs"]["alertmanager"]["content"])
    done = subprocess.run([needs("amtool"), "check-config", tmp_path / "am.yaml"], capture_output=True, text=True)
    assert (done.returncode == 0) == (receiver in RECEIVERS), done.stdout


@pytest.mark.brief
def test_temporal_is_set_as_the_embedded_server_is_and_the_manual_says_why():
    embedded = dict(each.split("=") for each in server._DYNAMIC_CONFIG)
    assert {name: [{"value": json.loads(embedded[name])}] for name in DYNAMIC_CONFIG} == DYNAMIC_CONFIG
    assert [name for name in DYNAMIC_CONFIG if f"`{name}`" not in (ROOT / "docs/production.md").read_text()] == []


def make_databases(services, port):
    job = services["databases"]
    program, *arguments = on_this_machine(job, job["entrypoint"])
    env = os.environ | job["environment"] | {"PGHOST": "127.0.0.1", "PGPORT": str(port)}
    return subprocess.run([needs(program), *arguments], env=env, capture_output=True, text=True)


@pytest.fixture
def cluster():
    """The port of a PostgreSQL that, like the image's, asks everyone else for a password and has no role of ours."""
    with running_postgres() as postgres:
        postgres.execute("DROP ROLE atlas")
        rules = "VALUES ('host all postgres all trust'), ('host all all all scram-sha-256')"
        with psycopg.connect(host="127.0.0.1", port=postgres._port, user="postgres", autocommit=True) as connection:
            (file,) = connection.execute("SHOW hba_file").fetchone()
            connection.execute(f"COPY ({rules}) TO '{file}'")
            connection.execute("SELECT pg_reload_conf()")
        yield postgres._port


def test_each_role_is_ordinary_opens_only_its_own_databases_and_follows_its_password(config, cluster):
    def connect(user, password, database):
        return psycopg.connect(host="127.0.0.1", port=cluster, user=user, password=password, dbname=database)

    refused = make_databases(model(config(DB_PASSWORD_ATLAS="long/enough/but/not/for/a/url"))["services"], cluster)
    assert (refused.returncode, "letters and digits" in refused.stderr, "enough" in refused.stderr) == (3, True, False)
    earlier, password = "e5" * 24, FILLED_IN["DB_PASSWORD_ATLAS"]
    for each in (earlier, password):
        done = make_databases(model(config(DB_PASSWORD_ATLAS=each))["services"], cluster)
        assert (done.returncode, done.stderr) == (0, "")

    with connect("atlas", password, "atlas") as atlas:
        powers = "SELECT rolsuper OR rolbypassrls OR rolcreaterole OR rolcreatedb FROM pg_roles WHERE rolname = user"
        assert atlas.execute(powers).fetchall() == [(False,)]
    with connect("temporal", FILLED_IN["DB_PASSWORD_TEMPORAL"], "temporal_visibility") as temporal:
        # Temporal's schema does this.
        temporal.execute("CREATE EXTENSION btree_gin")
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        connect("atlas", earlier, "atlas")
    with pytest.raises(psycopg.OperationalError, match="permission denied"):
        connect("temporal", FILLED_IN["DB_PASSWORD_TEMPORAL"], "atlas")


@contextmanager
def temporal_with_its_namespace(program, services, folder):
    """The development server stands in for the production one, with the file's settings and none of Atlas's own."""
    port, job = free_port(), services["temporal-namespace"]
    settings = [f"--dynamic-config-value={name}={json.dumps(it['value'])}" for name, (it,) in DYNAMIC_CONFIG.items()]
    start = [program, "server", "start-dev", "--headless", "--ip=127.0.0.1", f"--port={port}", *settings]
    env = job["environment"] | {"TEMPORAL_ADDRESS": f"127.0.0.1:{port}", "HOME": str(folder)}
    env["PATH"] = os.pathsep.join([str(Path(program).parent), os.environ["PATH"]])
    with running(start, folder / "temporal.log"):
        for _ in range(2):
            subprocess.run(on_this_machine(job, job["entrypoint"]), env=env, check=True)
        yield env["TEMPORAL_ADDRESS"]


@contextmanager
def monitoring(stack, folder, atlas):
    """Gives the addresses of Prometheus and Alertmanager."""
    prometheus, alertmanager = (stack["services"][name] for name in ("prometheus", "alertmanager"))
    at = {name: f"127.0.0.1:{free_port()}" for name in ("prometheus", "alertmanager")}
    (folder / "atlas.yaml").write_text(stack["configs"]["alertmanager"]["content"])
    file, rules = on_this_machine(prometheus, ["/etc/prometheus/prometheus.yaml", "/etc/prometheus/rules"])
    text = Path(file).read_text().replace("atlas:8000", atlas).replace("alertmanager:9093", at["alertmanager"])
    (folder / "prometheus.yaml").write_text(text)
    (folder / "rules").symlink_to(rules)
    checked = subprocess.check_output([needs("promtool"), "check", "config", folder / "prometheus.yaml"], text=True)
    assert f"{len(RULE_FILES)} rule files found" in checked

    def serving(name, program, *more):
        places = {f"/etc/{name}/{file}": folder / file for file in ("prometheus.yaml", "atlas.yaml")}
        service = stack["services"][name]
        arguments = on_this_machine(service, service["command"], places | {f"=/{name}": f"={folder / name}"})
        command = [program, *arguments, f"--web.listen-address={at[name]}", *more]
        return running(command, folder / f"{name}.log", env=service.get("environment", {}))

    with (
        # Prometheus 3 does this by default.
        serving("prometheus", needs("prometheus"), "--enable-feature=expand-external-labels"),
        serving("alertmanager", needs("alertmanager", "prometheus-alertmanager")),
    ):
        for name, service in (("prometheus", prometheus), ("alertmanager", alertmanager)):
            probe = re.sub(r"127\.0\.0\.1:\d+", at[name], service["healthcheck"]["test"][-1])
            eventually(lambda probe=probe: get(probe), 60)
        yield (f"http://{address}" for address in at.values())


def test_atlas_coaches_is_watched_and_is_restored_with_the_files_own_environment(
    config, cluster, temporal_program, anthropic, telegram, tmp_path
):
    port = free_port()
    with ExitStack() as stack:
        pager = stack.enter_context(Receiver())
        receiver = f'webhook_configs: [{{url: "{pager.url}/hook"}}]'
        settings = anthropic.env | telegram.env | {"ATLAS_BURST_SECONDS": "0"}
        whole = model(config(settings, ALERT_RECEIVER=receiver, COPY_FOLDER=tmp_path / "safe"))
        services, atlas = whole["services"], whole["services"]["atlas"]
        assert make_databases(services, cluster).returncode == 0
        places = {
            "postgres:5432": f"127.0.0.1:{cluster}",
            "temporal:7233": stack.enter_context(temporal_with_its_namespace(temporal_program, services, tmp_path)),
            "/home/atlas": tmp_path / "volume",
            "127.0.0.1:8000": f"127.0.0.1:{port}",
        }
        given = atlas["environment"]
        env = os.environ | dict(zip(given, on_this_machine(atlas, given.values(), places), strict=True))
        env["PATH"] = os.pathsep.join([str(Path(ATLAS).parent), env["PATH"]])

        def run(*command, **options):
            command = on_this_machine(atlas, map(str, command), places)
            return subprocess.run(command, env=env, capture_output=True, text=True, **options)

        def succeeds(*command, **options):
            done = run(*command, **options)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        health_check, log = atlas["healthcheck"]["test"][1:], tmp_path / "atlas.log"
        assert run(*health_check).returncode == 1
        process = stack.enter_context(running([ATLAS, *atlas["command"], f"--port={port}"], log, env=env))
        prometheus, alertmanager = stack.enter_context(monitoring(whole, tmp_path, f"127.0.0.1:{port}"))
        eventually(lambda: process.poll() is not None or get(f"http://127.0.0.1:{port}/readyz"), 120)
        assert run(*health_check).returncode == 0, log.read_text()

        (tmp_path / "USER.md").write_text(user_md(paused_until="further notice"))
        succeeds("atlas", "tenant", "add", "Nadia", "--profile", tmp_path / "USER.md", "--telegram-chat=7")
        anthropic.script.append(say("From one machine."))
        telegram.write(7, "Hello")
        assert eventually(lambda: telegram.texts(7), 60)[0].startswith("From one machine.")
        assert "Fit to run" in succeeds("atlas", "doctor")

        def found(query):
            return get(f"{prometheus}/api/v1/query?query={query}").json()["data"]["result"]

        eventually(lambda: found('atlas_alfred_last_run_timestamp_seconds{namespace="atlas"}'), 90)
        eventually(lambda: get(f"{prometheus}/api/v1/alertmanagers").json()["data"]["activeAlertmanagers"])
        succeeds(needs("amtool"), f"--alertmanager.url={alertmanager}", "alert", "add", "Trial", "severity=page")
        assert eventually(lambda: pager.pages, 60)[0]["commonLabels"]["alertname"] == "Trial"

        succeeds("atlas", "copy", "write", "/copy/atlas", "--master-key", key := tmp_path / "master.key")
        process.terminate()
        assert process.wait(60) == 0
        assert not re.search(f"{FILLED_IN['DB_PASSWORD_ATLAS']}|/chat/|key=", log.read_text())

        # A new machine, with only the copy and the master key.
        shutil.rmtree(tmp_path / "volume")
        with psycopg.connect(host="127.0.0.1", port=cluster, user="postgres", autocommit=True) as connection:
            connection.execute("DROP DATABASE atlas WITH (FORCE)")
        assert make_databases(services, cluster).returncode == 0
        restore = "atlas", "restore", "/copy/atlas", "--master-key", key, "--yes"
        assert "Traders back: 1." in succeeds(*restore)
