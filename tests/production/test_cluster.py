"""The chart's life on a real API server. No pod runs anything here."""

import json

import pytest

from tests.fakes.waiting import eventually
from tests.production.kubelet import running_kubelet

USUAL = {"web": 2, "control": 2, "agent": 2, "alfred": 1}
UPGRADE = "helm upgrade atlas helm/atlas --reuse-values --wait"
EVERY_OPTION = {
    "image": {"digest": "sha256:" + "ab" * 32},
    "files": {"legal": "legal", "helplines": "helplines", "newsCalendar": "news"},
    "temporal": {"clientCertSecret": "temporal", "caSecret": "temporal", "serverName": "temporal.example.com"},
    "env": {"ATLAS_OTLP_ENDPOINT": "http://collector.tracing:4318"},
    "podAnnotations": {"example.com/team": "coach"},
    "affinity": {
        "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "example.com/rack"}]}
    },
    "agent": {
        "secretEnv": {"AWS_SECRET_ACCESS_KEY": "AGENT_AWS_SECRET"},
        "extraVolumes": [{"name": "google", "secret": {"secretName": "google"}}],
        "extraVolumeMounts": [{"name": "google", "mountPath": "/etc/google"}],
    },
    "networkPolicy": {"extraEgress": [{"ports": [{"port": 9000}]}]},
}


def add_operators_kinds(cluster):
    """Only their names: the operator's own schemas are not checked."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind in ("ServiceMonitor", "PrometheusRule"):
        plural, group = f"{kind.lower()}s", "monitoring.coreos.com"
        spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}}
        spec["versions"] = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
        definition = {"metadata": {"name": f"{plural}.{group}"}, "spec": spec}
        cluster.api.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", json=definition).raise_for_status()
    cluster.shell("kubectl wait --for=condition=established crd --all")


# Helm 3 patches from the client, and Helm 4 has the server apply.
@pytest.mark.parametrize("server_side", ["true", "false"])
def test_the_chart_installs_upgrades_and_comes_out_of_maintenance_with_every_replica(cluster, tmp_path, server_side):
    with running_kubelet(cluster) as kubelet:
        notes = cluster.shell(
            f"helm install atlas helm/atlas -f helm/atlas/example-values.yaml --wait --server-side={server_side}"
        )
        assert "nothing pages yet" in notes
        assert "atlas-prometheus" in cluster.get("configmaps")
        cluster.wait_for_replicas(**USUAL)

        # As the autoscaler would under load.
        cluster.shell("kubectl scale deploy/atlas-agent --replicas=3")
        add_operators_kinds(cluster)
        (tmp_path / "more.json").write_text(json.dumps(EVERY_OPTION))
        cluster.shell(f"{UPGRADE} -f {tmp_path}/more.json")
        cluster.wait_for_replicas(**USUAL | {"agent": 3})
        assert "atlas-prometheus" not in cluster.get("configmaps")
        watched = cluster.get("prometheusrules,servicemonitors").values()
        assert {each["metadata"]["labels"]["release"] for each in watched} == {"kube-prometheus-stack"}

        cluster.shell(f"{UPGRADE} --set maintenance=true")
        cluster.wait_for_replicas(alfred=1)
        eventually(lambda: len(cluster.get("pods")) == 1)
        assert [each["spec"]["suspend"] for each in cluster.get("cronjobs").values()] == [True, True]
        assert [command for command, _ in kubelet.jobs] == ["migrate", "migrate"]

        cluster.shell(f"{UPGRADE} --set maintenance=false")
        cluster.wait_for_replicas(**USUAL)
        assert set(cluster.get("hpa")) == {"atlas-web", "atlas-agent"}
        assert {name: each["spec"]["suspend"] for name, each in cluster.get("cronjobs").items()} == {
            "atlas-backup": False
        }
        assert "atlas-restore" not in cluster.get("serviceaccounts")

        cluster.shell("kubectl scale deploy --all --replicas=0")
        cluster.shell(UPGRADE + (" --force-conflicts" if server_side == "true" else ""))
        cluster.wait_for_replicas(**USUAL)
