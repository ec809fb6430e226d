"""The chart's pods as processes, each with the command, settings and secrets that the chart gives it."""

import json
import os
import signal
import subprocess
from collections import defaultdict

import httpx

from tests.fakes.programs import free_port
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually
from tests.helm.chart import ROLES, merged, pods, rendered
from tests.journeys.process import ATLAS


def status(url):
    """None if nothing listens."""
    try:
        return httpx.get(url, timeout=30, follow_redirects=True).status_code
    except httpx.TransportError:
        return None


class Site:
    """`secret` is the chart's Secret. It and `configure` take effect in the processes that start afterwards."""

    def __init__(self, folder, aws, values, secret):
        self.aws, self.secret, self.values = aws, secret, {}
        self.processes = {}
        """By role and replica."""
        self._folder = folder
        self._ports = defaultdict(free_port)
        self.configure(merged(values, {"publicUrl": self.url()}))

    def configure(self, values):
        self.values = merged(self.values, values)
        self.pods = pods(rendered(self.values))

    def url(self, replica=0):
        """Telegram and Stripe are given the first replica's."""
        return f"http://127.0.0.1:{self._ports['public', replica]}"

    def inner_url(self, role, replica=0):
        """Probes, metrics and the console. A replica keeps its port when it starts again."""
        return f"http://127.0.0.1:{self._ports[role, replica]}"

    def up(self, *roles):
        """Migrates, starts these roles or all four, and waits until they are ready."""
        self.check("migrate")
        for role in roles or ROLES:
            self.start(role, wait=False)
        for role in roles or ROLES:
            self.wait_until_ready(role)

    def start(self, role, replica=0, *, wait=True, program=(ATLAS,), **env):
        (container,) = self.pods[role]["containers"]
        ports = {"--inner-port": (role, replica), "--port": ("public", replica)}
        options = (each.partition("=")[0] for each in container["args"])
        arguments = [
            f"{option}={self._ports[ports[option]]}" if option in ports else whole
            for option, whole in zip(options, container["args"], strict=True)
        ]
        with self._log(role, replica).open("a") as log:
            self.processes[role, replica] = subprocess.Popen(
                [*program, *arguments], env=self.environment(role, replica) | env, stdout=log, stderr=log
            )
        if wait:
            self.wait_until_ready(role, replica)
        return self.processes[role, replica]

    def is_ready(self, role, replica=0):
        return status(f"{self.inner_url(role, replica)}/readyz") == 200

    def wait_until_ready(self, role, replica=0):
        process = self.processes[role, replica]
        eventually(lambda: process.poll() is not None or self.is_ready(role, replica), 180)
        assert process.poll() is None, self.log(role, replica)

    def kill(self, role, replica=0, how=signal.SIGKILL):
        """Waits for its end, and gives its exit status."""
        process = self.processes[role, replica]
        process.send_signal(how)
        ended = process.wait(90)
        del self.processes[role, replica]
        return ended

    def stop(self, role, replica=0):
        return self.kill(role, replica, signal.SIGTERM)

    def close(self):
        for role, replica in list(self.processes):
            self.kill(role, replica)

    def run(self, pod, *arguments, program=(ATLAS,), **env):
        """A Job's own command, or another as `kubectl exec` would run it in that pod."""
        command = [*program, *map(str, arguments or self.pods[pod]["containers"][0]["args"])]
        return subprocess.run(command, env=self.environment(pod) | env, capture_output=True, text=True)

    def check(self, pod, *arguments, **options):
        done = self.run(pod, *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, pod, *arguments):
        return json.loads(self.check(pod, *arguments, "--json"))

    def add_trader(self, chat, name="Nadia"):
        """Gives the id of a trader on Telegram, who is sent nothing unprompted."""
        profile = self._folder / "USER.md"
        profile.write_text(user_md(paused_until="further notice"))
        return self.json("web", "tenant", "add", name, "--profile", profile, f"--telegram-chat={chat}")["id"]

    def environment(self, pod, replica=0):
        spec = self.pods[pod]
        env = {}
        for variable in spec["containers"][0]["env"]:
            if "valueFrom" not in variable:
                # Each pod has a /tmp of its own.
                own = variable["name"] in ("ATLAS_HOME", "XDG_CACHE_HOME")
                env[variable["name"]] = (f"{self._folder}/{pod}-{replica}" if own else "") + variable.get("value", "")
            elif (key := variable["valueFrom"]["secretKeyRef"]["key"]) in self.secret:
                env[variable["name"]] = self.secret[key]
        return os.environ | env | self.aws.credentials(spec["serviceAccountName"].removeprefix("atlas-"))

    def log(self, role, replica=0):
        return self._log(role, replica).read_text()

    def _log(self, role, replica):
        return self._folder / f"{role}-{replica}.log"
