"""Operators with accounts, for tests of the console and the API."""

import re
import time
from dataclasses import dataclass

import pyotp
from fastapi.testclient import TestClient

from atlas.domain.operating.operators import OperatorRole
from atlas.ops.sign_in.methods import SignIn
from atlas.runtime.wiring.console import console_routers
from atlas.web.pages import application

PASSWORD = "marble otter café lantern"


def console_of(platform, **options):
    return application(console_routers(platform, "https://atlas.test", **{"in_production": False} | options))


@dataclass
class Person:
    name: str
    secret: str
    step: int = -1

    def code(self):
        """Each is good once, so each comes from a later step of the clock."""
        self.step = max(self.step + 1, int(time.time()) // 30)
        return pyotp.HOTP(self.secret).at(self.step)


class OperatorBrowser(TestClient):
    def sign_in(self, person, **typed):
        fields = {"name": person.name, "password": PASSWORD} | typed
        return self.post("/console/sign-in", data=fields if "code" in fields else fields | {"code": person.code()})

    def signed_in(self):
        return self.get("/console/account", follow_redirects=False).status_code == 200

    def field(self, name, page="/account"):
        return re.search(rf'name="{name}" value="(\w+)"', self.get(f"/console{page}").text)[1]

    def submit(self, path, /, **fields):
        return self.post(f"/console{path}", data={"form_token": self.field("form_token"), **fields})


def enrol(platform, app, name, role):
    """A person whose account is set up, and the browser in which they did it."""
    new = platform.accounts.add(name, OperatorRole(role), by="test")
    person, browser = Person(name, new.account.totp_secret), OperatorBrowser(app)
    fields = {"key": new.key, "password": PASSWORD, "again": PASSWORD, "code": person.code()}
    assert browser.post("/console/set-up", data=fields, follow_redirects=False).status_code == 303
    return person, browser


def bearer(platform, role, name="script"):
    return {"Authorization": f"Bearer {platform.accounts.make_token(name, OperatorRole(role), by='test').secret}"}


def has_a_session(platform, browser):
    return any(SignIn(platform.accounts, None).resume(cookie.value) for cookie in browser.cookies.jar)
