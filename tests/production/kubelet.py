"""Stands in for the kubelet, which needs a container runtime. It reports on the pods that the cluster has admitted."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.helm.chart import ROLES
from tests.production.cluster import NAMESPACE

_PODS = f"/api/v1/namespaces/{NAMESPACE}/pods"
# A pod on no node would vanish the moment it was deleted, before its process had ended.
_HOLD = "example.com/running"
_READY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


class Kubelet:
    """With a site it runs each Job's pod, and one process for each role. With none, pods run nothing and succeed."""

    def __init__(self, api, site):
        self._api, self._site = api, site
        self._running = {}
        self.jobs = []
        """The command of each Job's pod, and what it printed."""

    def look(self):
        pods = self._api.get(_PODS).json()["items"]
        pods.sort(key=lambda pod: pod["metadata"]["creationTimestamp"])
        for role in ROLES:
            self._serve(role, [pod for pod in pods if _role_of(pod) == role])
        for pod in pods:
            if _role_of(pod) not in ROLES and pod["status"]["phase"] == "Pending":
                self._finish(pod)

    def _serve(self, role, pods):
        living = [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]
        for pod in living:
            if _HOLD not in pod["metadata"].get("finalizers", []):
                self._patch(pod, "", {"metadata": {"finalizers": [_HOLD]}})
        wanted = living[-1]["spec"] if living else None
        if self._site and wanted != self._running.get(role):
            if self._running.get(role):
                self._site.stop(role)
            if wanted:
                self._site.pods[role] = wanted
                self._site.start(role)
            self._running[role] = wanted
        for pod in pods:
            if pod not in living:
                self._patch(pod, "", {"metadata": {"finalizers": None}})
            elif pod["status"]["phase"] == "Pending":
                self._patch(pod, "/status", {"status": _READY})

    def _finish(self, pod):
        arguments, failed, printed = pod["spec"]["containers"][0]["args"], False, ""
        if self._site:
            self._site.pods[arguments[0]] = pod["spec"]
            done = self._site.run(arguments[0])
            failed, printed = done.returncode, done.stdout + done.stderr
        self.jobs.append((arguments[0], printed))
        self._patch(pod, "/status", {"status": {"phase": "Failed" if failed else "Succeeded"}})

    def _patch(self, pod, part, change):
        headers = {"Content-Type": "application/merge-patch+json"}
        answer = self._api.patch(f"{_PODS}/{pod['metadata']['name']}{part}", json=change, headers=headers)
        # It may have been deleted since the listing.
        assert answer.is_success or answer.status_code == 404, answer.text


def _role_of(pod):
    return pod["metadata"]["labels"]["app.kubernetes.io/component"]


@contextmanager
def running_kubelet(cluster, site=None):
    kubelet, stopping = Kubelet(cluster.api, site), threading.Event()

    def watch():
        while not stopping.wait(0.3):
            kubelet.look()

    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(watch)
        try:
            yield kubelet
        finally:
            stopping.set()
            watching.result()
