"""`atlas doctor` with keys, and its --live round, against the local fakes and moto."""

import json

import boto3
import pytest
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.domain.errors import AtlasError
from atlas.runtime.doctor.live_model import try_model
from atlas.runtime.doctor.live_services import try_s3, try_stripe, try_telegram
from atlas.services.storage.s3 import S3Blobs
from atlas.settings import Settings
from tests.fakes import anthropic as claude
from tests.fakes import stripe as bank

pytestmark = pytest.mark.slow

OPERATOR = 999


@pytest.fixture
def keys(monkeypatch, tmp_path, anthropic, telegram, stripe):
    own = {"ATLAS_HOME": str(tmp_path), "ATLAS_OPERATOR_CHAT": str(OPERATOR), "ATLAS_STRIPE_PRICE": "price_regular"}
    for name, value in (anthropic.env | telegram.env | stripe.env | own).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def aws(monkeypatch, s3_endpoint, s3_bucket, kms_key_id):
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    monkeypatch.setenv("ATLAS_ARCHIVE_STORE", f"s3://{s3_bucket}/archives")
    monkeypatch.setenv("ATLAS_KMS_KEY_ID", kms_key_id)


def doctor(*options, typed=None):
    return CliRunner().invoke(app, ["doctor", "--json", *options], input=typed, catch_exceptions=False)


def checks(done):
    return {each["check"]: (each["verdict"], each["detail"]) for each in json.loads(done.stdout)["checks"]}


def problems(diagnoses):
    return " ".join(each.detail for each in diagnoses if each.verdict == "problem")


def test_doctor_tries_both_keys_for_nothing(keys, anthropic, stripe, monkeypatch):
    said = checks(doctor())
    assert (said["model"][0], said["stripe"][0]) == ("ok", "ok")
    assert (anthropic.requests, {method for method, _ in stripe.calls}) == ([], {"GET"})

    anthropic.retires_at = "2027-05-01T00:00:00Z"
    monkeypatch.setenv("ATLAS_STRIPE_PRICE", "price_of_the_other_mode")
    said = checks(doctor())
    assert "retires on 2027-05-01" in said["model"][1]
    assert said["stripe"][1].startswith("ATLAS_STRIPE_PRICE: Stripe has no such object")

    anthropic.key = stripe.key = "rotated"
    done = doctor()
    assert done.exit_code == 1
    assert "ANTHROPIC_API_KEY" in checks(done)["model"][1]
    assert "ATLAS_STRIPE_API_KEY" in checks(done)["stripe"][1]


def test_the_round_goes_through_every_service_and_leaves_only_the_message(
    keys, aws, anthropic, telegram, stripe, s3_endpoint, s3_bucket
):
    done = doctor("--live", "--yes")

    live = {check: verdict for check, (verdict, _) in checks(done).items() if check.startswith("live")}
    assert live == {f"live {each}": "ok" for each in ("model", "telegram", "stripe", "s3", "kms")}, done.stdout
    assert (len(anthropic.requests), len(telegram.texts(OPERATOR))) == (2, 1)
    assert [checkout["status"] for checkout in stripe.checkouts.values()] == ["expired"]
    left = boto3.client("s3", endpoint_url=s3_endpoint).list_object_versions(Bucket=s3_bucket)
    assert not left.keys() & {"Versions", "DeleteMarkers"}
    assert json.loads(CliRunner().invoke(app, ["tenant", "list", "--json"]).stdout) == []


@pytest.mark.parametrize("typed", ["n\n", ""])
def test_the_cost_is_said_first_and_nobody_is_called_without_a_yes(keys, anthropic, telegram, stripe, typed):
    done = doctor("--live", typed=typed)
    assert done.exit_code == 1
    assert "at most $0.50" in done.stderr
    assert (anthropic.requests, telegram.texts(OPERATOR), stripe.calls) == ([], [], [])


@pytest.mark.parametrize("key", ["sk_live_x", "rk_live_x"])
def test_a_live_mode_stripe_key_is_refused_before_any_call(keys, anthropic, stripe, monkeypatch, key):
    monkeypatch.setenv("ATLAS_STRIPE_API_KEY", key)
    with pytest.raises(AtlasError, match="not a test-mode key"):
        doctor("--live", "--yes")
    assert (anthropic.requests, stripe.calls) == ([], [])


ODD = {"content": [{"type": "text", "text": "Go on."}, {"type": "hologram"}], "stop_reason": "tired"}


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ([claude.tier_cap()], ["spend cap of your usage tier"]),
        ([claude.error(529)], ["HTTP 529"]),
        ([claude.say("What now?"), claude.error(400)], ["Handing its answer back failed"]),
        ([claude.raw(ODD)], ["stop reason was unknown", "hologram blocks", "no output tokens"]),
        ([claude.say("What now?"), claude.raw({"content": []})], ["read nothing from the prompt cache"]),
    ],
)
async def test_an_answer_of_anthropics_that_differs_is_named(keys, anthropic, script, named):
    anthropic.script.extend(script)
    found = problems(await try_model(Settings()))
    assert [words for words in named if words not in found] == []


async def test_a_model_that_never_stops_is_held_to_the_cost_that_was_said(keys, anthropic):
    anthropic.respond = claude.thinking(7_000, claude.call("read", path="USER.md"))
    await try_model(Settings())
    assert 200_000 < sum(asked.usage["output_tokens"] * 10 for asked in anthropic.requests) < 500_000


async def test_an_answer_of_the_other_services_that_differs_is_named(keys, aws, telegram, stripe, monkeypatch):
    stripe.script.extend([None, None, bank.error(400)])
    stripe.subscribe(status="hibernating")
    found = problems(try_stripe(Settings()))
    assert "was not expired when asked" in found
    assert "a status that Atlas does not know" in found

    monkeypatch.setattr(S3Blobs, "put_new", lambda blobs, name, content: blobs.put(name, content) or True)
    assert "let a conditional write replace an object" in problems(try_s3(Settings()))

    telegram.block(OPERATOR)
    assert "must have started the bot" in problems(await try_telegram(Settings()))
