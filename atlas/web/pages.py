"""What every page shares: the application, its static files, its headers and its answer to a fault."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path

import structlog
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.tenant import Relinked

log = structlog.get_logger()

STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A chat's address is its secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_FOR_SEARCH_ENGINES = ("/", "/signup", "/legal")


def application(routers: Iterable[APIRouter]) -> FastAPI:
    # FastAPI's own telemetry would export addresses, and a chat's address is its key.
    app = FastAPI(
        openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    )
    for router in routers:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for gone in (404, Wiped, Relinked):
        app.add_exception_handler(gone, _not_found)
    app.add_middleware(_Guarded)
    return app


def on_first_use(prefixes: Iterable[str], build: Callable[[], Iterable[APIRouter]]) -> APIRouter:
    """Stands for routers whose paths all begin with one of `prefixes`, and builds them when one is first asked for."""
    later = _BuiltLater(build)
    return APIRouter(routes=[Route(prefix + "{rest:path}", later) for prefix in prefixes])


def is_https(request: Request) -> bool:
    return "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))


def _not_found(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return FileResponse(STATIC / "not_found.html", 404)
    if isinstance(error, Wiped):
        return JSONResponse({"detail": "This has been erased.", "erased": True}, 404)
    return JSONResponse({"detail": getattr(error, "detail", str(error))}, 404)


class _BuiltLater:
    def __init__(self, build: Callable[[], Iterable[APIRouter]]) -> None:
        self._build = build
        self._building = asyncio.Lock()
        self._app: FastAPI | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._building:
            # In a thread, so that chats go on meanwhile.
            self._app = self._app or await asyncio.to_thread(lambda: application(self._build()))
        await self._app({**scope, "path_params": {}}, receive, send)


class _Guarded:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if scope["path"] not in _FOR_SEARCH_ENGINES and not scope["path"].startswith("/static/"):
                    headers["X-Robots-Tag"] = "noindex"
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        try:
            await self._app(scope, receive, with_headers)
        # Telegram, Stripe and the chat page all send again after a 503, so nothing is lost.
        except Exception:
            log.exception("request_failed", route=getattr(scope.get("route"), "path", None))
            if not started:
                answer = JSONResponse({"detail": "Atlas could not take that just now. Try again."}, 503)
                await answer(scope, receive, with_headers)
