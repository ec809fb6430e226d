"""A real Kubernetes API server and controller manager, on etcd. There is no node: see kubelet.py."""

import json
import os
import secrets
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.fakes.conda import conda_program
from tests.fakes.programs import free_port
from tests.fakes.waiting import eventually
from tests.helm.chart import CHART

NAMESPACE = "coach"
_CONTROLLERS = "deployment replicaset job cronjob horizontalpodautoscaling disruption garbagecollector serviceaccount"


class Cluster:
    def __init__(self, folder, api):
        self.api, self._folder = api, folder
        (programs := folder / "bin").mkdir()
        for name in ("helm", "kubectl"):
            (programs / name).symlink_to(conda_program(name))
        # Nothing of the developer's own cluster may be within reach.
        self._env = {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "KUBECONFIG": str(folder / "kubeconfig"),
        }

    def shell(self, command):
        """As an operator would type it, at the top of the repository."""
        done = subprocess.run(
            ["bash", "-ec", command], env=self._env, cwd=CHART.parents[1], capture_output=True, text=True
        )
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        assert "PodSecurity" not in done.stderr
        return done.stdout

    def install(self, values):
        (self._folder / "values.json").write_text(json.dumps(values))
        files = f"-f helm/atlas/example-values.yaml -f {self._folder}/values.json"
        return self.shell(f"helm install atlas helm/atlas {files} --wait")

    def get(self, kind):
        """By name."""
        items = json.loads(self.shell(f"kubectl get {kind} -o json"))["items"]
        return {each["metadata"]["name"]: each for each in items}

    def wait_for_replicas(self, **wanted):
        """Until these are the only roles, each with so many pods, all ready and up to date."""

        def have_settled():
            found = self.api.get(f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments").json()["items"]
            for count in ("replicas", "updatedReplicas", "readyReplicas"):
                assert {
                    each["metadata"]["name"].removeprefix("atlas-"): each["status"].get(count) for each in found
                } == wanted
            return True

        eventually(have_settled, 180)


@contextmanager
def running_cluster(folder):
    """Its one namespace enforces the Pod Security standard "restricted"."""
    folder.mkdir()
    token, port = secrets.token_hex(), free_port()
    server, etcd, peer = f"https://127.0.0.1:{port}", *(f"http://127.0.0.1:{free_port()}" for _ in range(2))
    certificate = folder / "apiserver.crt"
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    (folder / "accounts.key").write_bytes(
        ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        )
    )
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": {"server": server, "certificate-authority": str(certificate)}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test", "namespace": NAMESPACE}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").touch(0o600)
    (folder / "kubeconfig").write_text(json.dumps(config))

    with ExitStack() as stack:

        def start(name, options):
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            command = [conda_program(name), *(f"--{option}={value}" for option, value in options.items())]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))
            stack.callback(process.kill)
            return process

        start("etcd", {"listen-client-urls": etcd, "advertise-client-urls": etcd, "listen-peer-urls": peer})
        options = {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": port,
            "cert-dir": folder,
            "token-auth-file": "tokens",
            "authorization-mode": "RBAC",
            "service-cluster-ip-range": "10.0.0.0/24",
            "service-account-issuer": server,
            "service-account-key-file": "accounts.key",
            "service-account-signing-key-file": "accounts.key",
        }
        api_server = start("kube-apiserver", options)
        eventually(lambda: api_server.poll() is not None or certificate.with_suffix(".key").exists(), 60)
        assert api_server.poll() is None, (folder / "kube-apiserver.log").read_text()
        trust, headers = ssl.create_default_context(cafile=certificate), {"Authorization": f"Bearer {token}"}
        api = stack.enter_context(
            httpx.Client(base_url=server, verify=trust, headers=headers, timeout=60, trust_env=False)
        )

        def is_ready():
            with suppress(httpx.TransportError):
                return api.get("/readyz").is_success

        eventually(is_ready, 120)
        options = {"kubeconfig": "kubeconfig", "secure-port": 0, "leader-elect": "false"}
        start("kube-controller-manager", options | {"controllers": ",".join(_CONTROLLERS.split())})
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        api.post("/api/v1/namespaces", json={"metadata": {"name": NAMESPACE, "labels": labels}}).raise_for_status()
        yield Cluster(folder, api)
