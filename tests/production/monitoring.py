"""A real Prometheus on what the chart renders for its operator, and a real Alertmanager with its default timings."""

import json
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx
import yaml

from tests.fakes.programs import free_port, needs
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.waiting import eventually
from tests.helm.chart import rendered
from tests.production.site import status

NAMESPACE = "default"


@dataclass(frozen=True)
class Page:
    at: float
    name: str
    role: str | None
    runbook: str


class Receiver(FakeServer):
    """Whoever is on call."""

    def __init__(self):
        super().__init__()
        self.pages = []

    def handle(self, request):
        for alert in request.fields()["alerts"]:
            labels = alert["labels"]
            if labels["severity"] == "page":
                runbook = alert["annotations"]["runbook"]
                self.pages.append(Page(time.monotonic(), labels["alertname"], labels.get("role"), runbook))
        return HttpResponse(200)


class Monitoring:
    def __init__(self, site, folder, url, pages):
        self._site, self._folder, self._url, self.pages = site, folder, url, pages

    def discover(self):
        """As Kubernetes does: a pod that has gone is no target. Until this is called it is one that is down."""
        targets = [
            {
                "targets": [self._site.inner_url(role, replica).removeprefix("http://")],
                "labels": {"job": f"atlas-{role}", "namespace": NAMESPACE},
            }
            for role, replica in self._site.processes
        ]
        (self._folder / "targets.new").write_text(json.dumps(targets))
        (self._folder / "targets.new").replace(self._folder / "targets.json")

    def query(self, expression):
        """The labels of each series."""
        answer = httpx.get(f"{self._url}/api/v1/query", params={"query": expression}, timeout=30)
        return [each["metric"] for each in answer.raise_for_status().json()["data"]["result"]]


@contextmanager
def monitoring_of(site, folder):
    folder.mkdir()
    prometheus, alertmanager = (f"127.0.0.1:{free_port()}" for _ in range(2))
    with ExitStack() as stack:

        def start(program, address, config, *options):
            (folder / f"{program.name}.yaml").write_text(yaml.safe_dump(config))
            command = [program, f"--config.file={program.name}.yaml", f"--web.listen-address={address}", *options]
            log = stack.enter_context((folder / f"{program.name}.log").open("w"))
            stack.callback(stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=log)).kill)
            eventually(lambda: status(f"http://{address}/-/ready") == 200, 60)

        receiver = stack.enter_context(Receiver())
        watching = Monitoring(site, folder, f"http://{prometheus}", receiver.pages)
        watching.discover()
        routing = {
            "route": {"receiver": "on-call", "group_by": ["alertname", "namespace", "installation", "role"]},
            "receivers": [{"name": "on-call", "webhook_configs": [{"url": receiver.url, "send_resolved": False}]}],
        }
        program = needs("prometheus-alertmanager", "alertmanager")
        start(program, alertmanager, routing, "--storage.path=alerts", "--cluster.listen-address=")
        config = _as_the_operator_would(rendered(site.values), folder)
        config["alerting"] = {"alertmanagers": [{"static_configs": [{"targets": [alertmanager]}]}]}
        start(needs("prometheus"), prometheus, config, "--storage.tsdb.path=data")
        yield watching


def _as_the_operator_would(objects, folder):
    rules = {f"{each['metadata']['name']}.yaml": each["spec"] for each in objects if each["kind"] == "PrometheusRule"}
    for name, spec in rules.items():
        (folder / name).write_text(yaml.safe_dump(spec))
    ((endpoint,),) = (each["spec"]["endpoints"] for each in objects if each["kind"] == "ServiceMonitor")
    job = {
        "job_name": "atlas",
        "scrape_interval": endpoint["interval"],
        "file_sd_configs": [{"files": ["targets.json"]}],
        "relabel_configs": [
            {"target_label": each["targetLabel"], "replacement": each["replacement"]}
            for each in endpoint["relabelings"]
        ],
    }
    return {"rule_files": list(rules), "scrape_configs": [job]}
