"""The pages around money: sign-up, the legal texts, the way in after paying, and each trader's billing page."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import structlog
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment

from atlas.billing.links import BillingLinks
from atlas.billing.signup.checkout import AlreadyPaid, Checkouts, NoReceipt, Offer, TooBusy
from atlas.domain.errors import AtlasError
from atlas.messaging.channels.web_links import chat_link
from atlas.policy.subscription import Payment, SeatStatus
from atlas.services.storage.blobs import StoreUnavailable
from atlas.services.stripe.client import StripeNotFound, StripeUnavailable
from atlas.shared.legal_texts import Legal
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.records.subscriptions import account_of, subscription_of
from atlas.tenants.tenant import Tenant
from atlas.web.bodies import read_form
from atlas.web.chat.cookie import remembered_chat
from atlas.web.templating import templates_in

log = structlog.get_logger()

TEMPLATES = Path(__file__).parents[1] / "templates" / "signup"
_MAY_ORDER = (SeatStatus.ENDED, SeatStatus.OVERDUE, SeatStatus.BOUNCED)
_MAY_CANCEL_AT_ONCE = (SeatStatus.OVERDUE, SeatStatus.BOUNCED, SeatStatus.PAUSED)


@dataclass(frozen=True)
class SignUp:
    checkouts: Checkouts | None
    links: BillingLinks
    legal: Legal
    has_telegram: bool
    business: str
    support_email: str | None

    def router(self) -> APIRouter:
        router = APIRouter()
        router.add_api_route("/", self.home, methods=["GET", "HEAD"])
        router.add_api_route("/signup", self.front, methods=["GET", "POST"])
        router.add_api_route("/signup/done", self.done)
        router.add_api_route("/legal", self.legal_texts)
        router.add_api_route("/billing/{token}", self.billing, methods=["GET", "POST"])
        return router

    async def home(self) -> Response:
        return RedirectResponse(f"{urlsplit(self.links.public_url).path}/signup", 302)

    async def front(self, request: Request) -> Response:
        form = await _form(request)
        return await self._answering(lambda: asyncio.to_thread(self._sell, "front.html", form, None))

    async def legal_texts(self) -> Response:
        return self.page("legal.html")

    async def done(self, request: Request, checkout: str = "") -> Response:
        return await self._answering(lambda: self._receipt(checkout, request))

    async def billing(self, token: str, request: Request) -> Response:
        form = await _form(request)
        return await self._answering(lambda: asyncio.to_thread(self._account, token, form))

    def _sell(self, page: str, form: Mapping[str, str] | None, returning: Tenant | None, **shown: object) -> Response:
        offers = self.checkouts.offers(returning) if self.checkouts else []
        offer = next((each for each in offers if form and each.price_id == form.get("price")), None)
        shown |= {"offers": offers, "chosen": offer}
        if form is None:
            return self.page(page, 200, problem=None, **shown)
        if self.checkouts is None or not offers:
            return self.page(page, 403, problem=None, **shown)
        # Someone who was promised a trial must not be charged today.
        if offer is None or form.get("terms") != self.legal.version or _trial_has_changed(form, offers):
            return self.page(page, 409, problem="changed", **shown)
        if not (form.get("adult") and form.get("agreed")):
            return self.page(page, 400, problem="unticked", **shown)
        return RedirectResponse(self.checkouts.open_checkout(offer, self.legal.version, returning), 303)

    async def _receipt(self, checkout_id: str, request: Request) -> Response:
        if self.checkouts is None:
            return self._notice("unknown", 404)
        try:
            receipt = await asyncio.to_thread(self.checkouts.receipt, checkout_id, remembered_chat(request))
        except StripeNotFound:
            return self._notice("unknown", 404)
        # They may well have paid, so they must not be told to try again.
        except (StripeUnavailable, StoreUnavailable, TooBusy) as error:
            log.warning("receipt_waits", cause=str(error))
            return self._notice("confirming", 503)
        if isinstance(receipt, NoReceipt):
            return self._notice(receipt, 202 if receipt is NoReceipt.UNPAID else 200)
        bot = receipt.bot_username if self.has_telegram else None
        web_link = receipt.chat_token and chat_link(self.links.public_url, receipt.chat_token)
        return self.page("done.html", receipt=receipt, bot=bot, web_link=web_link, has_telegram=self.has_telegram)

    def _account(self, token: str, form: Mapping[str, str] | None) -> Response:
        tenant = self.links.open(token)
        if tenant is None:
            return self._notice("unknown", 404)
        with tenant.reading() as tx:
            state, subscription, account = tx.status.state, subscription_of(tx), account_of(tx)
            zone = profile.zone if (profile := tx.documents.profile) else None

        def day(moment: datetime | None) -> str | None:
            local = moment.astimezone(zone) if moment and zone else moment
            return f"{local.day} {local:%B %Y}" if local else None

        deadline, seat = subscription.deadline(state), subscription.status(state)
        shown = {
            "state": state,
            "seat": seat,
            "on_trial": subscription.payment is Payment.TRIAL,
            "has_portal": self.checkouts is not None and account.customer is not None,
            "may_cancel": self.checkouts is not None and seat in _MAY_CANCEL_AT_ONCE,
            "cancelling": bool(subscription.to_cancel),
            "until": day(deadline.at if deadline else subscription.cancel_at),
        }
        order = form if form is not None and "terms" in form else None
        pressed = () if order else form or ()
        try:
            if "portal" in pressed and self.checkouts and (portal := self.checkouts.portal(tenant)):
                return RedirectResponse(portal, 303)
            if "cancel" in pressed and self.checkouts and shown["may_cancel"]:
                self.checkouts.cancel(tenant)
                return RedirectResponse(f"{urlsplit(self.links.public_url).path}/billing/{token}", 303)
            if seat in _MAY_ORDER:
                return self._sell("account.html", order, tenant, stripe_down=False, **shown)
        except AlreadyPaid:
            return self._notice("already_paid", 409)
        except (StripeUnavailable, TooBusy) as error:
            log.error("billing_page_without_stripe", cause=str(error))
            status = 200 if form is None else 429 if isinstance(error, TooBusy) else 503
            return self.page("account.html", status, stripe_down=True, offers=[], **shown)
        return self.page("account.html", 200, stripe_down=False, **shown)

    async def _answering(self, answer: Callable[[], Awaitable[Response]]) -> Response:
        try:
            return await answer()
        except Wiped:
            return self._notice("wiped", 410)
        except TooBusy:
            return self._notice("unavailable", 429)
        except (StripeUnavailable, StoreUnavailable) as error:
            log.error("checkout_unavailable", cause=str(error))
            return self._notice("unavailable", 503)
        except AtlasError as error:
            log.warning("checkout_refused", cause=str(error))
            return self._notice("unknown", 404)

    def _notice(self, kind: str, status: int) -> Response:
        return self.page("notice.html", status, kind=kind)

    def page(self, name: str, status: int = 200, **shown: object) -> Response:
        return HTMLResponse(self._templates.get_template(name).render(shown), status)

    @cached_property
    def _templates(self) -> Environment:
        templates = templates_in(TEMPLATES)
        root = urlsplit(self.links.public_url).path
        templates.globals.update(root=root, legal=self.legal, business=self.business, support_email=self.support_email)
        return templates


def _trial_has_changed(form: Mapping[str, str], offers: Sequence[Offer]) -> bool:
    return "trials" in form and form["trials"] != ",".join(str(each.trial_days) for each in offers)


async def _form(request: Request) -> dict[str, str] | None:
    """None for a GET, which changes nothing: link previews fetch these pages too."""
    return await read_form(request) if request.method == "POST" else None
