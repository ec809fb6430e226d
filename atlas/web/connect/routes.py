"""The page, its forms, and what a watched folder sends. The link is the whole credential, so no cookie is read."""

import asyncio
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from atlas.domain.messages import ChannelName, Medium, TraderMessage
from atlas.domain.trading.fills import FeedSource
from atlas.messaging.attachments.arrival import receive_attachment
from atlas.messaging.intake import Intake
from atlas.statements.limits import MAX_BYTES
from atlas.statements.tables.layout import keys_of
from atlas.tenants.access.connect_links import ConnectLinks
from atlas.tenants.feeds.address import FeedClosed, require_open
from atlas.tenants.feeds.connections import connections_of
from atlas.tenants.feeds.states import note_failure
from atlas.tenants.tenant import Tenant
from atlas.web.bodies import read_body, read_form
from atlas.web.connect.forms import ACTIONS, USUAL_FLEX_ZONE, BadField, zones
from atlas.web.connect.view import view_of
from atlas.web.fills import FillsRoute
from atlas.web.templating import templates_in

_PAGES = templates_in(Path(__file__).parent, trim_blocks=True)


@dataclass(frozen=True)
class ConnectPage:
    links: ConnectLinks
    fills: FillsRoute
    intake: Intake

    def router(self) -> APIRouter:
        router = APIRouter(prefix="/connect/{token}")
        router.get("")(self.page)
        router.post("")(self.act)
        router.get("/folder/formats")(self.formats)
        router.post("/folder/fills")(self.folder_fills)
        router.post("/folder/export")(self.folder_export)
        router.post("/folder/problem/{problem}")(self.folder_problem)
        return router

    async def page(self, token: str) -> Response:
        return await self._render(await self._tenant(token))

    async def act(self, token: str, request: Request) -> Response:
        tenant, form = await self._tenant(token), await read_form(request)
        action = ACTIONS.get(form.get("do", ""))
        if action is None or form.get("source") not in tuple(FeedSource):
            raise HTTPException(400, "That is not one of this page's forms.")
        source, now = FeedSource(form["source"]), self.intake.clock.now()
        try:
            await tenant.write(lambda tx: action(self.links.registry, tx, source, form, now))
        except BadField as bad:
            return await self._render(tenant, bad.field, form)
        except FeedClosed:
            return await self._render(tenant)
        # The query makes the browser load the page again, which a new fragment alone would not.
        return RedirectResponse(f"{token}?open={source}#{source}", 303)

    async def formats(self, token: str) -> dict[str, object]:
        """For the browser to tell an export from any other file, without sending either."""
        await self._watching(token)
        return {"largest": MAX_BYTES, "layouts": await asyncio.to_thread(_layouts)}

    async def folder_fills(self, token: str, request: Request) -> Response:
        return await self.fills.take(await self._watching(token), FeedSource.FOLDER, request)

    async def folder_export(self, token: str, request: Request) -> dict[str, int | None]:
        """It is read as a statement sent in the chat is, and answered there."""
        tenant = await self._watching(token)
        content = await read_body(request, MAX_BYTES)
        digest = (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()
        channel = ChannelName.TELEGRAM if await tenant.read(lambda tx: tx.status.on_telegram) else ChannelName.WEB
        said = TraderMessage(text="", medium=Medium.FILE)
        return {"id": await receive_attachment(self.intake, tenant, channel, f"folder/{digest}", said, content)}

    async def folder_problem(self, token: str, problem: Literal["unreadable", "line"]) -> None:
        tenant, now = await self._watching(token), self.intake.clock.now()
        text = (await asyncio.to_thread(self.intake.releases.current)).lines.say(f"connect.problem.folder.{problem}")
        # A fill that is missing keeps the feed marked, however well the lines after it read.
        missing = ["unread line"] if problem == "line" else []
        await tenant.write(lambda tx: note_failure(tx, FeedSource.FOLDER, text, now, missing))

    async def _render(self, tenant: Tenant, wrong: str = "", typed: dict[str, str] | None = None) -> Response:
        lines = (await asyncio.to_thread(self.intake.releases.current)).lines
        try:
            await tenant.read(lambda tx: require_open(tx.status))
        except FeedClosed:
            return HTMLResponse(_PAGES.get_template("page.html").render(view=None), 403)
        html = _PAGES.get_template("page.html").render(
            view=await tenant.read(lambda tx: view_of(self.links, tx)),
            zones=await asyncio.to_thread(zones),
            usual_zone=USUAL_FLEX_ZONE,
            wrong=wrong,
            refusal=wrong and lines.say(f"connect.refused.{wrong}"),
            # What was refused may be a password or a key, and the token is never shown.
            typed={name: text for name, text in (typed or {}).items() if name in {"query", "zone"} - {wrong}},
        )
        return HTMLResponse(html, 400 if wrong else 200)

    async def _tenant(self, token: str) -> Tenant:
        if (tenant := await asyncio.to_thread(self.links.open, token)) is None:
            raise HTTPException(404, "This link has ended. /connect gives a new one.")
        return tenant

    async def _watching(self, token: str) -> Tenant:
        tenant = await self._tenant(token)
        if not await tenant.read(lambda tx: connections_of(self.links.registry, tx).has_folder):
            raise HTTPException(410, "The folder has been disconnected.")
        return tenant


@cache
def _layouts() -> list[dict[str, object]]:
    # Every format's reader loads with it, and only a watched folder needs them in this process.
    from atlas.statements.reader import BROKER_LAYOUTS

    return [
        {
            "required": [keys_of(names) for names in layout.required.values()],
            "marks": keys_of(layout.marks),
            "never": keys_of(layout.never),
        }
        for layout in BROKER_LAYOUTS
    ]
