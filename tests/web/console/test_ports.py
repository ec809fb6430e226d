"""Where a web role serves the console."""

import httpx
import pytest

from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.node import Node, NodeOptions
from atlas.runtime.platform import open_platform
from atlas.runtime.process.ports import listen, local_url
from atlas.runtime.temporal.connection import connect
from atlas.settings import Settings


@pytest.mark.slow
@pytest.mark.parametrize(("password", "on_the_inner_port"), [("a long enough password", 200), (None, 404)])
async def test_the_console_is_never_beside_the_webhooks_and_needs_a_password(tmp_path, password, on_the_inner_port):
    settings = Settings(home=tmp_path, console_password=password)
    with (
        open_platform(settings) as platform,
        listen("127.0.0.1", 0) as public,
        listen("127.0.0.1", 0) as inner,
        listen("127.0.0.1", 0) as no_temporal,
    ):
        client = await connect(settings, local_url(no_temporal).removeprefix("http://"), lazy=True)
        outer_url, inner_url = local_url(public), local_url(inner)
        node = Node(platform, client, NodeOptions([ProcessRole.WEB], outer_url, public, inner))
        async with node.running(), httpx.AsyncClient(timeout=30, follow_redirects=True) as http:
            assert (await http.get(f"{outer_url}/console")).status_code == 404
            assert (await http.get(f"{inner_url}/console")).status_code == on_the_inner_port
            assert (await http.get(f"{inner_url}/static/console.css")).status_code == 200
