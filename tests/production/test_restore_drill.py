"""The runbook's own commands, on a real API server whose pods run as processes."""

import re
import shlex

import psycopg
import pytest

from tests.fakes.waiting import eventually
from tests.helm.chart import CHART
from tests.production.kubelet import running_kubelet

RUNBOOK = (CHART.parents[1] / "docs/runbook.md").read_text()


def steps_of(heading):
    section = re.search(rf"^### {heading}\n(.*?)(?=^##|\Z)", RUNBOOK, re.M | re.S)[1]
    return re.findall(r"```sh\n(.*?)```", section, re.S)


@pytest.mark.timeout(1200)
def test_a_lost_database_is_restored_by_the_runbook_and_every_role_comes_back(site, cluster, postgres_url, telegram):
    def follow(step):
        for line in step.strip().splitlines():
            # There is no container to enter.
            if inside := re.fullmatch(r"\s*kubectl exec deploy/atlas-(\w+) -- atlas (.*)", line):
                eventually(lambda inside=inside: site.check(inside[1], *shlex.split(inside[2], comments=True)), 120)
            else:
                cluster.shell(line)

    def replies_made():
        return site.log("agent").count('"work": "reply"')

    (back_up,), (stop, restore, resume) = steps_of("A backup now"), steps_of("Restoring")
    with running_kubelet(cluster, site) as kubelet:
        # An ingress takes no IP address for its host.
        cluster.install(site.values | {"ingress": {"enabled": False}})
        cluster.wait_for_replicas(web=2, control=2, agent=2, alfred=1)
        stays, leaves = site.add_trader(7), site.add_trader(8, "Omar")
        telegram.write(7, "My cat is called Biscuit")
        eventually(lambda: replies_made() and telegram.texts(7), 120)
        follow(back_up)
        site.check("web", "tenant", "wipe", leaves, "--yes")

        with psycopg.connect(postgres_url.replace("+psycopg", ""), autocommit=True) as database:
            database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        follow(stop)
        assert list(site.processes) == [("alfred", 0)]
        made, sent = replies_made(), len(telegram.texts(7))
        telegram.write(7, "Are you there?")
        follow(restore)
        assert "Traders back: 1. Wiped since, and still wiped: 1." in dict(kubelet.jobs)["restore"]
        follow(resume)

        cluster.wait_for_replicas(web=2, control=2, agent=2, alfred=1)
        eventually(lambda: replies_made() > made and len(telegram.texts(7)) > sent, 120)
        assert "Biscuit" in site.check("web", "memory", "search", stays, "cat")
        states = [site.json("web", "tenant", "show", each)["state"] for each in (stays, leaves)]
        assert [state == "wiped" for state in states] == [False, True]
