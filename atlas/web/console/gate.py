"""The one way into a console page: a session and a role for every request, and a form token for every change."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

import structlog
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment
from sqlalchemy.exc import SQLAlchemyError

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.sign_in.methods import SignIn
from atlas.ops.sign_in.sessions import SESSION_SECONDS, Session
from atlas.tenants.tenant import NoSuchTenant
from atlas.web.bodies import read_form
from atlas.web.least_role import declared, too_weak
from atlas.web.pages import is_https

log = structlog.get_logger()

ROOT = "/console"
SIGN_IN = f"{ROOT}/sign-in"
_STALE_FORM = "That form was not sent from this console session, so nothing was changed. Open the page again."
_NO_DATABASE = "The database cannot be used just now. `atlas doctor` says why."
_NO_ACCOUNTS = "The accounts cannot be read or changed just now. The log says why."


@dataclass(frozen=True)
class ConsoleRequest:
    session: Session
    fields: Mapping[str, str]
    """From the path, and from the query of a page or the form of a change."""
    origin: str
    """Where a browser finds this console."""
    address: str

    @property
    def actor(self) -> str:
        return self.session.actor

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()


@dataclass(frozen=True)
class ConsolePage:
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    status: int = 200


@dataclass(frozen=True)
class Done:
    """A change was made: go to this page, which says so."""

    path: str
    what: str


@dataclass(frozen=True)
class NewSession:
    """The change ended this browser's session, and here is its next, if any."""

    cookie: str
    path: str


Handler = Callable[[ConsoleRequest], ConsolePage | Done | NewSession]
Endpoint = Callable[[Request], Awaitable[Response]]


class Gate:
    def __init__(self, sign_in: SignIn, templates: Environment, console_url: str | None) -> None:
        self._sign_in, self._templates, self._console_url = sign_in, templates, console_url
        # Browsers share cookies between ports, and two installations may run on one host.
        self.cookie_name = f"atlas_console_{sign_in.accounts.registry.secret('console cookie')[:8]}"
        self.router = APIRouter()
        self.change("/sign-out", self._sign_out, OperatorRole.VIEWER)

    def page(self, path: str, handler: Handler, least: OperatorRole) -> None:
        self._add("GET", path, handler, least)

    def change(self, path: str, handler: Handler, least: OperatorRole) -> None:
        self._add("POST", path, handler, least)

    def before_sign_in(self, path: str, endpoint: Endpoint, methods: list[str]) -> None:
        self.router.add_api_route(ROOT + path, self._with_storage(endpoint), methods=methods)

    async def session(self, request: Request) -> Session | None:
        return await asyncio.to_thread(self._sign_in.resume, request.cookies.get(self.cookie_name, ""))

    def signed_in(self, request: Request, cookie: str, goes_to: str) -> Response:
        response, secure = RedirectResponse(goes_to, 303), is_https(request)
        response.set_cookie(
            self.cookie_name, cookie, SESSION_SECONDS, path=ROOT, secure=secure, httponly=True, samesite="lax"
        )
        return response

    def origin(self, request: Request) -> str:
        return console_origin(request, self._console_url)

    def render(self, page: ConsolePage, session: Session | None, done: str = "") -> Response:
        html = self._templates.get_template(page.template).render(session=session, done=done, **page.values)
        return HTMLResponse(html, page.status)

    def _add(self, method: str, path: str, handler: Handler, least: OperatorRole) -> None:
        async def guarded(request: Request) -> Response:
            if (session := await self.session(request)) is None:
                wanted = f"{request.url.path}?{request.url.query}".rstrip("?") if method == "GET" else ROOT
                return RedirectResponse(f"{SIGN_IN}?{urlencode({'next': wanted})}", 303)
            if not session.role.covers(least):
                return self.render(problem_page(too_weak(session.role, least), 403), session)
            fields = await fields_of(request)
            if method == "POST" and not session.sent(fields.get("form_token", "")):
                return self.render(problem_page(_STALE_FORM, 403), session)
            visit = ConsoleRequest(session, fields | request.path_params, self.origin(request), address_of(request))
            return await asyncio.to_thread(self._answer, handler, visit, request)

        endpoint = self._with_storage(guarded)
        self.router.add_api_route(ROOT + path, endpoint, methods=[method], openapi_extra=declared(least))

    def _with_storage(self, endpoint: Endpoint) -> Endpoint:
        async def answer(request: Request) -> Response:
            try:
                return await endpoint(request)
            except SQLAlchemyError:
                log.exception("console_database_failed")
                return self.render(problem_page(_NO_DATABASE, 503), None)
            # The cause names the key store's place, which is not for someone who has yet to sign in.
            except AtlasError as error:
                log.warning("console_accounts_failed", cause=str(error))
                return self.render(problem_page(_NO_ACCOUNTS, 503), None)

        return answer

    def _answer(self, handler: Handler, visit: ConsoleRequest, request: Request) -> Response:
        try:
            outcome = handler(visit)
        except NoSuchTenant:
            outcome = problem_page("There is no trader with that id.", 404)
        except AtlasError as error:
            outcome = problem_page(str(error), 400)
        if isinstance(outcome, NewSession):
            return self.signed_in(request, outcome.cookie, ROOT + outcome.path)
        if isinstance(outcome, Done):
            return RedirectResponse(f"{ROOT}{outcome.path}?done={outcome.what}", 303)
        return self.render(outcome, visit.session, visit["done"])

    def _sign_out(self, visit: ConsoleRequest) -> NewSession:
        self._sign_in.accounts.sessions.end(visit.session.account_id, visit.session.id)
        return NewSession("", "/sign-in")


def problem_page(text: str, status: int) -> ConsolePage:
    return ConsolePage("problem.html", {"problem": text}, status)


async def fields_of(request: Request) -> dict[str, str]:
    return dict(request.query_params) if request.method == "GET" else await read_form(request)


def console_origin(request: Request, console_url: str | None) -> str:
    return console_url or f"{'https' if is_https(request) else 'http'}://{request.url.netloc}"


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""
