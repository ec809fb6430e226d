"""Console sessions. Each is a ticket, so any replica can honour it or end it, and no backup holds one."""

import hmac
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from atlas.domain.operating.operators import OperatorRole, console_actor
from atlas.tenants.access.operators import OperatorAccount, OperatorDirectory
from atlas.tenants.access.tickets import Tickets
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.registry import Registry

SESSION_SECONDS = 12 * 3600
_SHARED = "shared"


@dataclass(frozen=True)
class Session:
    id: str
    account_id: str | None
    """None for whoever came by the shared password or the printed link."""
    name: str
    role: OperatorRole
    form_token: str

    @property
    def actor(self) -> str:
        return console_actor(self.name)

    def sent(self, form_token: str) -> bool:
        return hmac.compare_digest(form_token.encode(errors="replace"), self.form_token.encode())


@dataclass(frozen=True)
class Sessions:
    """A session's id is made from its cookie and the credential that began it, so changing that ends it."""

    fleet: Fleet
    registry: Registry

    def begin(self, account: OperatorAccount) -> str:
        """Gives the cookie."""
        return self._begin(account.id, _credential(account))

    def begin_shared(self, password: str) -> str:
        return self._begin(_SHARED, password)

    def resume(self, cookie: str, directory: OperatorDirectory, shared_password: str | None) -> Session | None:
        holder, form_token = cookie.partition(".")[0], self.registry.secret(f"console form:{cookie}")
        if account := directory.with_id(holder):
            session = Session(self._id(cookie, _credential(account)), holder, account.name, account.role, form_token)
        elif holder == _SHARED and shared_password is not None:
            session = Session(self._id(cookie, shared_password), None, "", OperatorRole.OWNER, form_token)
        else:
            return None
        return session if self._of(holder).has(session.id) else None

    def open_for(self, account_id: str) -> dict[str, datetime]:
        """When each began, by its id."""
        ends = self._of(account_id).live()
        return {key: datetime.fromtimestamp(until - SESSION_SECONDS, UTC) for key, until in ends.items()}

    def end(self, account_id: str | None, session_id: str) -> bool:
        return session_id.isalnum() and self._of(account_id or _SHARED).take(session_id)

    def end_all(self, account_id: str) -> int:
        return sum(self.end(account_id, each) for each in self.open_for(account_id))

    def _begin(self, holder: str, credential: str) -> str:
        cookie = f"{holder}.{secrets.token_urlsafe(32)}"
        self._of(holder).issue(self._id(cookie, credential), SESSION_SECONDS)
        return cookie

    def _id(self, cookie: str, credential: str) -> str:
        return self.registry.secret(f"console session:{cookie}:{credential}")

    def _of(self, holder: str) -> Tickets:
        return Tickets(self.fleet, f"console-session-{holder}")


def _credential(account: OperatorAccount) -> str:
    return account.password_hash or account.sso_subject or ""
