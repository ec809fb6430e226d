"""The routes that a trader's own links open: the web chat, fills, connecting a broker, and their progress."""

import asyncio

from fastapi import APIRouter

from atlas.messaging.channels.web_links import ChatLinks
from atlas.messaging.emergency import EmergencyReplies
from atlas.messaging.fills import FillIntake
from atlas.messaging.intake import Intake
from atlas.runtime.platform import Platform
from atlas.runtime.wiring.attachments import speech_model
from atlas.tenants.access.connect_links import ConnectLinks
from atlas.tenants.access.progress_links import ProgressLinks
from atlas.web.chat.routes import WebChat
from atlas.web.connect.routes import ConnectPage
from atlas.web.fills import FillsRoute
from atlas.web.reports.progress import ProgressPages


def trader_routers(
    platform: Platform,
    intake: Intake,
    emergency: EmergencyReplies,
    fill_intake: FillIntake,
    closing: asyncio.Event,
    public_url: str,
    newcomer_token: str | None,
) -> list[APIRouter]:
    registry, clock = platform.registry, platform.clock
    sells = platform.settings.stripe_api_key is not None
    hears = speech_model(platform.settings) is not None
    chat = WebChat(ChatLinks(registry, clock, newcomer_token), intake, emergency, closing, hears, sells)
    fills = FillsRoute(registry, fill_intake)
    connect = ConnectPage(ConnectLinks(registry, public_url), fills, intake)
    progress = ProgressPages(ProgressLinks(registry, public_url), platform.releases, clock)
    return [chat.router(), fills.router(), connect.router(), progress.router()]
