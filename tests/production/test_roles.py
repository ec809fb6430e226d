import httpx

from tests.fakes.anthropic import hang, say
from tests.fakes.waiting import eventually
from tests.production.site import status


def test_the_roles_run_apart_as_the_chart_renders_them_and_a_turn_outlives_its_pod(site, anthropic, telegram):
    site.up()
    site.add_trader(7)
    eventually(lambda: telegram.webhook_url)

    anthropic.script.append(slow := hang(say("Across four processes.")))
    telegram.write(7, "Hello")
    eventually(slow.reached.is_set, 60)
    agent = site.processes["agent", 0]
    agent.terminate()
    eventually(lambda: status(f"{site.inner_url('agent')}/healthz") is None)
    slow.release()
    eventually(lambda: any(text.startswith("Across four processes.") for text in telegram.texts(7)))
    assert agent.wait(60) == 0

    assert [status(site.url() + path) for path in ("/metrics", "/console")] == [404, 404]
    assert [status(site.inner_url("web") + path) for path in ("/metrics", "/console")] == [200, 200]
    eventually(lambda: "atlas_alfred_last_run" in httpx.get(f"{site.inner_url('alfred')}/metrics").text)
    site.check("backup")
