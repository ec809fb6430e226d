"""Routes that a start does not wait for."""

from fastapi import APIRouter, Request
from fastapi.testclient import TestClient

from atlas.web.pages import application, on_first_use


def test_they_are_built_at_the_first_request_that_is_theirs_and_again_only_if_that_failed():
    builds = []

    def build():
        builds.append("tried")
        if len(builds) == 1:
            raise OSError
        router = APIRouter()

        @router.post("/office/{room}")
        def enter(request: Request):
            return request.path_params

        return [router]

    with TestClient(application([on_first_use(["/office"], build)])) as client:
        assert (client.get("/chat").status_code, builds) == (404, [])
        assert client.post("/office/7").status_code == 503
        assert client.post("/office/7").json() == {"room": "7"}
        assert [client.get(path).status_code for path in ("/office/7", "/office/7/desk")] == [405, 404]
    assert len(builds) == 2
