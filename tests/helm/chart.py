"""The chart, rendered by the real Helm on top of its example values."""

import json
import subprocess
from pathlib import Path

import yaml

from tests.fakes.conda import conda_program

CHART = Path(__file__).parents[2] / "helm/atlas"
ROLES = ["web", "control", "agent", "alfred"]


def helm(*command, values=None):
    options = ["--kube-version=1.30.0", "-f", CHART / "example-values.yaml", "-f", "-"]
    arguments = [conda_program("helm"), *command, CHART, *options]
    return subprocess.run(arguments, input=json.dumps(values or {}), capture_output=True, text=True)


def rendered(values=None, *options):
    done = helm("template", "atlas", *options, values=values)
    assert done.returncode == 0, done.stderr
    return [each for each in yaml.load_all(done.stdout, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) if each]


def pod_templates(objects):
    """By the workload's name, less the release's: each role, `migrate` and `backup`."""
    workloads = (each for each in objects if each["kind"] in ("Deployment", "Job", "CronJob"))
    specs = {each["metadata"]["name"].removeprefix("atlas-"): each["spec"] for each in workloads}
    return {name: spec.get("jobTemplate", {"spec": spec})["spec"]["template"] for name, spec in specs.items()}


def pods(objects):
    return {name: template["spec"] for name, template in pod_templates(objects).items()}


def merged(values, more):
    """As Helm lays one file of values over another."""
    both = {name for name in values if isinstance(values[name], dict) and isinstance(more.get(name), dict)}
    return values | more | {name: merged(values[name], more[name]) for name in both}
