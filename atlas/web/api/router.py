"""The one way into the API: a token for every request, a least role for every route, and one shape of error."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import Annotated, Any

import structlog
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict
from sqlalchemy.exc import SQLAlchemyError
from starlette.types import Message

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole, api_actor
from atlas.ops.actions.accounts import Accounts, NoSuchAccount
from atlas.services.storage.blobs import StoreUnavailable
from atlas.tenants.access.operators import ApiToken
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.tenant import NoSuchTenant
from atlas.web.bodies import read_body
from atlas.web.least_role import LEAST_ROLE, declared, too_weak

log = structlog.get_logger()

API_ROOT = "/api/v1"
_NO_TOKEN = "Send `Authorization: Bearer TOKEN` with a token that is not revoked. `atlas operator token` makes one."
_STATUSES = ((NoSuchTenant, 404), (NoSuchAccount, 404), (Wiped, 410), (StoreUnavailable, 503))
_ERRORS = {
    400: "It cannot be done as things stand.",
    401: "The token is missing, wrong or revoked.",
    403: "The token's role is too weak.",
    404: "There is no such thing.",
    410: "The trader has been wiped.",
    422: "A parameter or the body is not valid.",
    503: "The database or a store is away. Try again.",
}

Answer = Callable[[Request], Coroutine[Any, Any, Response]]


class ApiError(BaseModel):
    detail: str


class Body(BaseModel):
    """A misspelt field is refused, since its default might do more than was meant."""

    model_config = ConfigDict(extra="forbid")


class Shown(BaseModel):
    """Takes from a view the fields that it names, and no others."""

    model_config = ConfigDict(from_attributes=True)


async def _token(request: Request) -> ApiToken:
    token: ApiToken = request.state.token
    return token


Caller = Annotated[ApiToken, Depends(_token)]


async def _actor(token: Caller) -> str:
    return api_actor(token.name)


# Who the audit log says did it.
Actor = Annotated[str, Depends(_actor)]


class Api:
    def __init__(self, accounts: Accounts) -> None:
        class GuardedRoute(APIRoute):
            def get_route_handler(self) -> Answer:
                least = OperatorRole((self.openapi_extra or {})[LEAST_ROLE])
                return _guarded(accounts, least, super().get_route_handler())

        self._route_class = GuardedRoute
        self.router = APIRouter()
        self.router.add_api_route(f"{API_ROOT}/openapi.json", self._describe, include_in_schema=False)

    def add(
        self, method: str, path: str, handler: Callable[..., object], least: OperatorRole, *, status: int = 200
    ) -> None:
        """The handler is a typed FastAPI function. Its name is the operation's, and so a generated client's."""
        self.router.add_api_route(
            API_ROOT + path,
            handler,
            methods=[method],
            status_code=status,
            operation_id=handler.__name__,
            tags=[path.split("/")[1]],
            responses={code: {"model": ApiError, "description": meaning} for code, meaning in _ERRORS.items()},
            openapi_extra={**declared(least)},
            route_class_override=self._route_class,
        )

    def _describe(self) -> Response:
        return JSONResponse(self._description)

    @cached_property
    def _description(self) -> dict[str, Any]:
        about = f"What an operator can see and do. Each operation's `{LEAST_ROLE}` is the least role that may call it."
        described = get_openapi(title="Atlas", version="1", description=about, routes=self.router.routes)
        described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for operations in described["paths"].values():
            for operation in operations.values():
                operation["security"] = [{"token": []}]
        return described


def _guarded(accounts: Accounts, least: OperatorRole, answer: Answer) -> Answer:
    async def checked(request: Request) -> Response:
        """Nothing of a request is read until its token has passed."""
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        try:
            token = await asyncio.to_thread(accounts.token_for, secret.strip()) if scheme.lower() == "bearer" else None
        # The cause names the key store's place, which is not for a caller who has proved nothing yet.
        except AtlasError as error:
            log.warning("api_tokens_failed", cause=str(error))
            return _error(503, "Tokens cannot be checked just now. The log says why.")
        if token is None:
            raise HTTPException(401, _NO_TOKEN, {"WWW-Authenticate": "Bearer"})
        if not token.role.covers(least):
            raise HTTPException(403, too_weak(token.role, least))
        request.state.token, body = token, await read_body(request)

        async def body_again() -> Message:
            return {"type": "http.request", "body": body}

        return await answer(Request(request.scope, body_again))

    async def with_errors(request: Request) -> Response:
        try:
            return await checked(request)
        except RequestValidationError as error:
            problem = error.errors()[0]
            return _error(422, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}.")
        except AtlasError as error:
            return _error(next((status for kind, status in _STATUSES if isinstance(error, kind)), 400), str(error))
        except SQLAlchemyError:
            log.exception("api_database_failed")
            return _error(503, "The database cannot be used just now. `atlas doctor` says why.")

    return with_errors


def _error(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
