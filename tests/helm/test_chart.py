import subprocess
from typing import get_args

import pytest
import yaml
from pydantic import SecretStr

from atlas.settings import PREFIX, Settings
from tests.fakes.programs import needs
from tests.helm.chart import CHART, ROLES, helm, pod_templates, pods, rendered

pytestmark = pytest.mark.slow

SETTINGS = {field.validation_alias or PREFIX + name.upper(): field for name, field in Settings.model_fields.items()}
DIGEST = "sha256:" + "ab" * 32
DOCS = "https://git.example.com/atlas/blob/main/docs"


@pytest.fixture(scope="module")
def example():
    return rendered()


@pytest.fixture(scope="module")
def customised():
    values = {
        "image": {"digest": DIGEST},
        "files": {"legal": "our-legal", "helplines": "our-helplines"},
        "temporal": {"address": "temporal:7236", "clientCertSecret": "our-client", "caSecret": "our-ca"},
        "env": {
            "ATLAS_OTLP_ENDPOINT": "http://collector.tracing:4318",
            "ATLAS_CONSOLE_URL": "http://localhost:9000",
            # None of these is a secret.
            "AWS_WEB_IDENTITY_TOKEN_FILE": "/var/run/token",
            "GOOGLE_APPLICATION_CREDENTIALS": "/etc/google/key.json",
            "ATLAS_SUPPORT_EMAIL": "help@example.com",
            "ATLAS_PREVIOUS_KMS_KEY_ID": "arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab",
        },
        "podAnnotations": {"team": "coach", "tier": "back"},
        "affinity": {"nodeAffinity": {}},
        "web": {"podAnnotations": {"tier": "front"}, "affinity": {"podAffinity": {}}},
        "agent": {"secretEnv": {"AWS_SECRET_ACCESS_KEY": "AGENT_AWS"}, "autoscaling": {"maxReplicas": 20}},
        "restore": {"env": {"AWS_ENDPOINT_URL_S3": "https://minio.storage:9443/"}},
        "database": {"maxConnections": 400},
    }
    return rendered(values, "--api-versions=monitoring.coreos.com/v1")


def of_kind(objects, kind):
    return {each["metadata"]["name"].removeprefix("atlas-"): each for each in objects if each["kind"] == kind}


def env_of(pod):
    return {each["name"]: each.get("value", each.get("valueFrom")) for each in pod["containers"][0]["env"]}


def is_secret(annotation):
    return annotation is SecretStr or any(map(is_secret, get_args(annotation)))


def test_the_chart_lints():
    done = helm("lint", "--strict")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"web": {"replica": 3}}, "schema"),
        ({"storage": {"keyStore": "/keys"}}, "schema"),
        ({"docsUrl": ""}, "Set docsUrl"),
        ({"agent": {"autoscaling": {"maxReplicas": 4}}}, "can need 109 database connections"),
        ({"web": {"env": {"ATLAS_DATABASE_CONNECTIONS": "10"}}}, "can need 129 database connections"),
    ],
)
def test_values_that_cannot_work_are_refused(values, complaint):
    assert complaint in helm("template", "atlas", values=values).stderr


def test_a_value_whose_lines_are_all_commented_out_counts_as_empty():
    values = dict.fromkeys(["env", "secretEnv", "podAnnotations", "extraVolumes", "extraVolumeMounts"])
    objects = rendered(values | {"web": {"env": None}, "monitoring": {"labels": None, "operator": True}})
    assert "AWS_DEFAULT_REGION" not in env_of(pods(objects)["web"])
    assert "release" not in of_kind(objects, "ServiceMonitor")["monitoring"]["metadata"]["labels"]


def test_every_secret_in_the_clear_is_refused_and_named_but_not_shown():
    # A collector's address is a secret only if it holds a password.
    names = [name for name, field in SETTINGS.items() if is_secret(field.annotation) and name != "ATLAS_OTLP_ENDPOINT"]
    names += ["AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "OTEL_EXPORTER_OTLP_TRACES_HEADERS", "PGPASSWORD"]
    shaped = {
        "ATLAS_OTLP_ENDPOINT": "https://atlas:hunter2@collector:4318",
        "https_proxy": "http://atlas:hunter2/x@proxy",
        "ATLAS_MODEL_ENDPOINT": "https://gateway/?api-key=hunter2",
        "ATLAS_TEMPORAL_CLIENT_KEY": "-----BEGIN PRIVATE KEY-----\nhunter2",
        "ATLAS_STRIPE_PRICE": "sk_live_hunter2",
    }
    secrets = dict.fromkeys(names, "hunter2") | shaped
    values = {"env": secrets, "jobs": {"env": {"SENTRY_DSN": "hunter2"}}, "podAnnotations": {"a": "amqp://u:hunter2@q"}}
    refusal = helm("template", "atlas", values=values).stderr
    places = [*(f"env.{name}" for name in secrets), "jobs.env.SENTRY_DSN", "podAnnotations.a"]
    assert sorted(refusal.partition("in the clear: ")[2].partition(". ")[0].split(", ")) == sorted(places)
    assert "hunter2" not in refusal


def test_each_workload_is_locked_down_and_holds_only_its_own_secrets(example):
    secrets = {}
    for name, pod in pods(example).items():
        (container,) = pod["containers"]
        assert pod["securityContext"]["runAsNonRoot"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert container["resources"]["limits"]
        assert (name in ROLES) == ("readinessProbe" in container) == ("livenessProbe" in container)
        if name in ROLES:
            assert container["readinessProbe"]["httpGet"]["path"] == ("/healthz" if name == "web" else "/readyz")
        secrets[name] = " ".join(variable["name"] for variable in container["env"] if "valueFrom" in variable)
    holders = {
        word: {name for name, held in secrets.items() if word in held} for word in ("ANTHROPIC", "TELEGRAM", "STRIPE")
    }
    assert holders == {"ANTHROPIC": {"agent"}, "TELEGRAM": {"web", "control"}, "STRIPE": {"web", "control"}}
    assert [name for name, held in secrets.items() if "AWS_BEARER_TOKEN_BEDROCK" in held] == ["agent"]
    assert secrets["migrate"] == secrets["backup"] == "ATLAS_DATABASE_URL"


def test_the_ingress_passes_only_public_routes_and_keeps_no_access_log(example):
    ingress = of_kind(example, "Ingress")["web"]
    paths = {each["path"]: each["pathType"] for each in ingress["spec"]["rules"][0]["http"]["paths"]}
    assert (paths["/"], paths["/signin"], "/console" in paths) == ("Exact", "Prefix", False)
    assert ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/enable-access-log"] == "false"


def test_the_default_replicas_fit_postgresqls_default_connections_at_their_most_and_in_a_rollout(example, customised):
    def most_connections(objects):
        replicas = {role: each["spec"].get("replicas") for role, each in of_kind(objects, "Deployment").items()}
        for role, each in of_kind(objects, "HorizontalPodAutoscaler").items():
            replicas[role] = each["spec"]["maxReplicas"]
        caps = {role: int(env_of(pods(objects)[role])["ATLAS_DATABASE_CONNECTIONS"]) for role in ROLES}
        Settings(database_connections=min(caps.values()))
        superusers, migration, backup, command = 3, 2, 2, 2
        return sum(2 * replicas[role] * caps[role] for role in ROLES) + superusers + migration + backup + command

    assert (most_connections(example), most_connections(customised)) == (99, 373)


def test_files_are_mounted_where_their_settings_point_and_every_setting_exists(customised):
    for name, pod in pods(customised).items():
        env, volumes = env_of(pod), {each["name"]: str(each) for each in pod["volumes"]}
        mounted = {each["mountPath"]: volumes[each["name"]] for each in pod["containers"][0]["volumeMounts"]}
        assert {each for each in env if each.startswith(PREFIX)} <= set(SETTINGS)
        if name not in ROLES:
            assert list(mounted) == ["/tmp"]
            continue
        assert "our-legal" in mounted[env["ATLAS_LEGAL_FOLDER"]]
        assert "our-helplines" in mounted[env["ATLAS_HELPLINES"].removesuffix("/helplines.yaml")]
        assert "our-client" in mounted[env["ATLAS_TEMPORAL_CLIENT_CERT"].removesuffix("/tls.crt")]
        assert "our-client" in mounted[env["ATLAS_TEMPORAL_CLIENT_KEY"].removesuffix("/tls.key")]
        assert "our-ca" in mounted[env["ATLAS_TEMPORAL_CA"].removesuffix("/ca.crt")]


def test_a_workloads_own_options_go_on_top_of_everyones(customised):
    for name, template in pod_templates(customised).items():
        pod = template["spec"]
        assert pod["containers"][0]["image"].endswith(f"@{DIGEST}")
        assert template["metadata"]["annotations"] == {"team": "coach", "tier": "front" if name == "web" else "back"}
        assert list(pod["affinity"]) == ["podAffinity" if name == "web" else "nodeAffinity"]
        source = {"secretKeyRef": {"name": "atlas", "key": "AGENT_AWS", "optional": False}}
        assert env_of(pod).get("AWS_SECRET_ACCESS_KEY") == (source if name == "agent" else None)


def test_pods_may_reach_pgbouncer_and_every_server_that_the_values_name(example, customised):
    def ports(objects):
        rules = of_kind(objects, "NetworkPolicy")["all"]["spec"]["egress"]
        return {each["port"] for rule in rules for each in rule["ports"]}

    assert 6432 in ports(example)
    assert ports(customised) - ports(example) == {4318, 7236, 9443}


def test_a_backup_that_hangs_is_ended_before_the_next_is_due(example):
    assert of_kind(example, "CronJob")["backup"]["spec"]["jobTemplate"]["spec"]["activeDeadlineSeconds"] < 86400


def test_the_operator_is_given_every_rule_with_a_whole_link_and_the_label_that_it_selects_by(customised):
    rules = of_kind(customised, "PrometheusRule")
    for each in [*rules.values(), of_kind(customised, "ServiceMonitor")["monitoring"]]:
        assert each["metadata"]["labels"]["release"] == "kube-prometheus-stack"
    for path in CHART.glob("files/rules/*.yaml"):
        assert rules[path.stem]["spec"] == yaml.safe_load(path.read_text().replace('"docs"', f'"{DOCS}"'))
    groups = [group for each in rules.values() for group in each["spec"]["groups"]]
    links = [rule["annotations"]["runbook"] for group in groups for rule in group["rules"] if "alert" in rule]
    assert links
    assert [link for link in links if DOCS not in link] == []


def test_without_the_operator_a_plain_prometheus_is_given_files_that_it_accepts(example, tmp_path):
    assert [each for each in example if each["apiVersion"].startswith("monitoring.coreos.com")] == []
    for name, text in of_kind(example, "ConfigMap")["prometheus"]["data"].items():
        (tmp_path / name).write_text(text)
    config = yaml.safe_load((tmp_path / "scrape.yaml").read_text()) | {"rule_files": ["*.rules.yaml"]}
    dropped = [each for each in config["scrape_configs"][0]["relabel_configs"] if each.get("action") == "drop"]
    assert [each["regex"] for each in dropped] == ["Failed|Succeeded"]
    # Debian builds Prometheus without it.
    del config["scrape_configs"][0]["kubernetes_sd_configs"]
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    done = subprocess.run(
        [needs("promtool"), "check", "config", "config"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("rules found") == len(list(CHART.glob("files/rules/*.yaml"))) + 1


def test_the_dashboards_are_shipped_as_they_are(example):
    dashboards = of_kind(example, "ConfigMap")["dashboards"]
    assert dashboards["metadata"]["labels"]["grafana_dashboard"] == "1"
    assert dashboards["data"] == {path.name: path.read_text() for path in CHART.glob("files/dashboards/*.json")}
