import pytest
import yaml

from tests.helm.chart import CHART, ROLES, helm, pods, rendered

pytestmark = pytest.mark.slow


def test_the_chart_lints():
    done = helm("lint", "--strict")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "values", [{"web": {"replica": 3}}, {"storage": {"keyStore": "/keys"}}, {"env": {"ANTHROPIC_API_KEY": "sk"}}]
)
def test_the_schema_refuses_a_typo_a_local_key_store_and_a_secret_in_the_clear(values):
    assert "schema" in helm("template", "atlas", values=values).stderr


def test_each_workload_is_locked_down_and_holds_only_its_own_secrets():
    secrets = {}
    for name, pod in pods(rendered()).items():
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


def test_the_ingress_passes_only_public_routes_and_keeps_no_access_log():
    (ingress,) = (each for each in rendered() if each["kind"] == "Ingress")
    paths = {each["path"]: each["pathType"] for each in ingress["spec"]["rules"][0]["http"]["paths"]}
    assert (paths["/"], paths["/signin"], "/console" in paths) == ("Exact", "Prefix", False)
    assert ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/enable-access-log"] == "false"


def test_the_rules_and_dashboards_are_shipped_as_they_are():
    objects = rendered()
    rules = [each["spec"] for each in objects if each["kind"] == "PrometheusRule"]
    assert rules == [yaml.safe_load(path.read_text()) for path in sorted(CHART.glob("files/rules/*.yaml"))]
    (dashboards,) = (each for each in objects if each["kind"] == "ConfigMap")
    assert dashboards["metadata"]["labels"]["grafana_dashboard"] == "1"
    assert dashboards["data"] == {path.name: path.read_text() for path in CHART.glob("files/dashboards/*.json")}
