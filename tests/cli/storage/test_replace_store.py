"""What an operator is told while a store is away or a key is damaged."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.cli.startup import platform_here
from atlas.domain.errors import AtlasError
from atlas.tenants.keys.keyring import Wiped
from tests.tenants.keys.test_absent_stores import damage, files_of, unmounted
from tests.tenants.leaving.test_wipe import add, words_of


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ATLAS_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def trader(home):
    with platform_here() as platform:
        return add(platform).id


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def problems():
    checks = json.loads(run("doctor", "--json").stdout)["checks"]
    return {each["check"]: each["detail"] for each in checks if each["verdict"] == "problem"}


@pytest.mark.parametrize(
    ("folder", "name", "check", "finding"),
    [("key-mirror", "key-mirror", "keys", "key_store"), ("archives", "archive-store", "stores", "store_away")],
)
@pytest.mark.slow
def test_a_wipe_says_that_it_is_unfinished_until_the_store_is_replaced(home, trader, folder, name, check, finding):
    with unmounted(home / folder):
        with pytest.raises(AtlasError, match=f"is unfinished.*atlas replace-store {name}"):
            run("tenant", "wipe", trader, "--yes")
        assert "Wipes that are unfinished until then: 1" in problems()[check]
        found = {each["check"]: each for each in json.loads(run("alfred", "--json").stdout)["findings"]}
        assert trader in str(found[finding])
        with platform_here() as platform, pytest.raises(Wiped):
            words_of(platform, trader)

    shutil.rmtree(home / folder)
    with pytest.raises(AtlasError, match="Add --yes"):
        run("replace-store", name)
    run("replace-store", name, "--yes")
    assert "are gone" in run("tenant", "wipe", trader, "--yes").stdout
    assert (problems(), files_of(home, trader)) == ({}, set())


def test_a_damaged_key_is_named_by_doctor_and_rotation_and_its_wipe_says_what_is_left_to_do(home, trader):
    damage(home, trader)
    assert f"key is damaged: 1, such as {trader}" in problems()["keys"]
    assert trader in run("keys", "rotate").stdout
    assert "Stripe's dashboard" in run("tenant", "wipe", trader, "--yes").stderr
    assert problems() == {}
