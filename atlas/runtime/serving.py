"""Runs a node until it is told to stop: `atlas up` with everything embedded, `atlas serve` with one role."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Collection
from contextlib import AsyncExitStack
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

import structlog

from atlas.domain.errors import AtlasError
from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.home import Addresses, Home
from atlas.runtime.process.lifetime_log import LifetimeLog
from atlas.runtime.process.loops import forever
from atlas.runtime.process.ports import listen, local_url
from atlas.runtime.roles import check_secrets
from atlas.services.temporal.server import DATABASE, EmbeddedTemporal, embedded_temporal
from atlas.settings import Settings

if TYPE_CHECKING:
    from temporalio.client import Client

    from atlas.runtime.node import Node

log = structlog.get_logger()

RESTART_PAUSE_SECONDS = 1.0


@dataclass(frozen=True)
class ServingLinks:
    url: str
    chat_link: str | None
    console_link: str
    temporal_ui: str | None


def run_until_signalled(work: Callable[[], Awaitable[None]]) -> None:
    async def main() -> None:
        task = asyncio.ensure_future(work())
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(stop, lambda: task.cancelling() or task.cancel())
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    asyncio.run(main())


async def up(settings: Settings, port: int, announce: Callable[[ServingLinks], None]) -> None:
    check_secrets(tuple(ProcessRole), settings)
    # A person at a terminal reads the announcement instead.
    lifetime = LifetimeLog(tuple(ProcessRole), level=logging.DEBUG if sys.stderr.isatty() else logging.INFO)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, port))
        home = Home.make(settings.home)
        stack.enter_context(home.serving())
        workflows_lost = settings.temporal_address is None and not (home.temporal / DATABASE).exists()
        # Loading the application takes about as long as Temporal needs to start, so the two overlap.
        loading = asyncio.create_task(asyncio.to_thread(import_module, "atlas.runtime.node"))
        starting = embedded_temporal(home.temporal, ui=settings.temporal_ui)
        server = None if settings.temporal_address else await stack.enter_async_context(starting)
        await loading
        from atlas.messaging.channels.web_links import chat_link
        from atlas.runtime.first_trial import trial_of
        from atlas.runtime.node import Node, NodeOptions
        from atlas.runtime.platform import open_platform
        from atlas.runtime.process.thread_pools import open_lanes
        from atlas.runtime.temporal.connection import connect
        from atlas.runtime.temporal.faults import check_embedded
        from atlas.runtime.wiring.console import console_link

        check_embedded(settings)
        lanes = open_lanes()
        platform = stack.enter_context(open_platform(settings))
        if workflows_lost:
            platform.fleet.flag_coached()
        address = server.address if server else settings.temporal_address or ""
        url, trial = local_url(listener), trial_of(platform)
        # The home's lock shows that no earlier process is left, so its lease can be taken over at once.
        holder = platform.registry.secret(f"{socket.gethostname()}:{home.path}")
        layout = NodeOptions(
            public_url=settings.public_url or url,
            listener=listener,
            newcomer_token=trial.token if trial and trial.makes_a_seat else None,
            lease_holder=holder,
            backs_up=True,
            lanes=lanes,
            ends_the_process=True,
        )
        home.publish(Addresses(url=layout.public_url, temporal=address))
        client = await connect(settings, address)
        node = await stack.enter_async_context(Node(platform, client, layout).running())
        links = chat_link(layout.public_url, trial.token) if trial else None, console_link(platform, url)
        # Not sooner, so that a refusal to start is still the only line.
        lifetime.starting(settings)
        stack.enter_context(lifetime.ready(url))
        announce(ServingLinks(url, *links, server.ui_url if server else None))
        await _first_to_fail(_until_it_fails(node, client, settings), *([_keep_running(server)] if server else []))


async def serve(settings: Settings, roles: Collection[ProcessRole], port: int, inner_port: int) -> None:
    check_secrets(roles, settings)
    if settings.temporal_address is None:
        raise AtlasError(
            "A single role needs ATLAS_TEMPORAL_ADDRESS. `atlas up` runs every role with its own Temporal."
        )
    lifetime = LifetimeLog(roles)
    # Ahead of the imports, which take seconds.
    lifetime.starting(settings)
    from atlas.runtime.node import Node, NodeOptions
    from atlas.runtime.platform import open_platform
    from atlas.runtime.process.thread_pools import open_lanes
    from atlas.runtime.temporal.connection import connect

    lanes = open_lanes()
    async with AsyncExitStack() as stack:
        inner = stack.enter_context(listen(settings.host, inner_port))
        listener = stack.enter_context(listen(settings.host, port)) if ProcessRole.WEB in roles else None
        platform = stack.enter_context(open_platform(settings))
        runs_no_worker = set(roles) <= {ProcessRole.WEB, ProcessRole.ALFRED}
        client = await connect(settings, settings.temporal_address, lazy=runs_no_worker)
        layout = NodeOptions(
            roles,
            settings.public_url or local_url(listener or inner),
            listener,
            inner,
            lanes=lanes,
            ends_the_process=True,
        )
        node = await stack.enter_async_context(Node(platform, client, layout).running())
        stack.enter_context(lifetime.ready(*(local_url(each) for each in (listener, inner) if each)))
        warning = [_warn_if_unusable(client, settings)] if runs_no_worker else []
        await _first_to_fail(_until_it_fails(node, client, settings), *warning)


async def _until_it_fails(node: "Node", client: "Client", settings: Settings) -> None:
    from atlas.runtime.temporal.faults import check_namespace

    try:
        await node.failed()
    # A worker stops with this once its key has been revoked, or its namespace deleted.
    except RuntimeError:
        await check_namespace(client, settings)
        raise


async def _warn_if_unusable(client: "Client", settings: Settings) -> None:
    """These roles stay up regardless: the one to store messages and answer crises, the other to report it."""
    from atlas.runtime.temporal.faults import check_namespace

    try:
        await check_namespace(client, settings)
    except AtlasError as error:
        log.error("temporal_unusable", cause=str(error))


async def _keep_running(server: EmbeddedTemporal) -> None:
    """Atlas stays up meanwhile, so messages are still stored and crises answered."""

    async def replace() -> None:
        log.error("temporal_stopped", status=await server.exited(), log=str(server.log))
        await server.start_again()

    await forever("temporal", replace, RESTART_PAUSE_SECONDS)


async def _first_to_fail(*watches: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(watch) for watch in watches]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
