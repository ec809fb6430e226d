from decimal import Decimal

import pytest
from anthropic._cloud_clients.aws._auth import _get_session

from atlas.domain.errors import AtlasError
from atlas.domain.operating.rejection import Rejection
from atlas.domain.operating.roles import ProcessRole
from atlas.ops.doctor.settings_checks import Severity
from atlas.runtime.doctor.service_keys import try_anthropic_key
from atlas.runtime.roles import check_secrets
from atlas.runtime.wiring.coach import build_model
from atlas.services.model.errors import ModelBusy, ModelOutcomeUnknown, ModelRejected
from atlas.services.model.messages import Request, Text, UserTurn
from atlas.settings import Settings
from tests.fakes.anthropic import drop, error, plain
from tests.fakes.clouds import FakeBedrock, FakeVertex, aws_error, google_error

HELLO = Request(system=(Text("You coach."),), tools=(), turns=(UserTurn((Text("I chased it"),)),), max_tokens=500)


@pytest.fixture
def cloud(request, tmp_path, monkeypatch):
    with FakeBedrock() if request.param == "bedrock" else FakeVertex(tmp_path / "account.json") as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        # The SDK keeps the first credentials that it finds for the life of the process.
        _get_session.cache_clear()
        yield fake


def on(*clouds):
    return pytest.mark.parametrize("cloud", clouds, indirect=True)


def each(names, *rows):
    return pytest.mark.parametrize(f"cloud, {names}", rows, indirect=["cloud"])


async def ask():
    claude = build_model(Settings.from_environment()).claude
    try:
        return await claude.ask(HELLO, 30)
    finally:
        await claude.aclose()


@each("model_id", ("bedrock", "eu.anthropic.claude-sonnet-5-6"), ("vertex", "claude-sonnet-5-6"))
async def test_the_pinned_sonnet_answers_and_no_anthropic_key_goes_along(cloud, model_id, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-for-someone-else")
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "")
    cloud.script.append(plain("What did you feel?"))
    answer = await ask()
    [asked] = cloud.requests
    assert (answer.text, answer.usage.input) == ("What did you feel?", asked.usage["input_tokens"])
    assert (cloud.model_ids, asked.body["output_config"]) == ([model_id], {"effort": "low"})


@on("bedrock")
async def test_a_bedrock_api_key_serves_and_only_the_agent_may_hold_it(cloud, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "not-the-one")
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", cloud.key)
    assert (await ask()).calls
    check_secrets([ProcessRole.AGENT], Settings())
    with pytest.raises(AtlasError, match="must not hold AWS_BEARER_TOKEN_BEDROCK"):
        check_secrets([ProcessRole.WEB], Settings())


@each(
    "step, kind",
    ("bedrock", aws_error(429, "ThrottlingException"), ModelBusy),
    ("bedrock", aws_error(424, "ModelErrorException"), ModelBusy),
    ("bedrock", aws_error(400, "ServiceQuotaExceededException"), ModelBusy),
    ("bedrock", aws_error(400, "ValidationException"), ModelRejected),
    ("bedrock", drop(), ModelOutcomeUnknown),
    ("vertex", google_error(429), ModelBusy),
    ("vertex", error(529), ModelBusy),
    ("vertex", drop(), ModelOutcomeUnknown),
)
@pytest.mark.slow
async def test_a_failure_is_sorted_and_not_tried_again(cloud, step, kind):
    cloud.script.append(step)
    with pytest.raises(kind):
        await ask()
    assert len(cloud.requests) == 1


@each(
    "changes, cause",
    ("bedrock", {"AWS_SECRET_ACCESS_KEY": "wrong"}, Rejection.CLOUD_ACCESS),
    ("bedrock", {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, Rejection.CLOUD_ACCESS),
    ("bedrock", {"AWS_PROFILE": "absent"}, Rejection.CLOUD_ACCESS),
    ("bedrock", {"ATLAS_MODEL": "us.anthropic.claude-sonnet-5"}, Rejection.MODEL),
    ("vertex", {"GOOGLE_APPLICATION_CREDENTIALS": "absent.json"}, Rejection.CLOUD_ACCESS),
    ("vertex", {"ATLAS_VERTEX_PROJECT": "another"}, Rejection.CLOUD_ACCESS),
    ("vertex", {"ATLAS_MODEL": "claude-new", "ATLAS_MODEL_PRICES": "1,1,1,1,1"}, Rejection.MODEL),
)
async def test_doctor_names_a_wrong_setting(cloud, changes, cause, monkeypatch):
    for name, value in changes.items():
        monkeypatch.setenv(name, value)
    severity, text = await try_anthropic_key(Settings())
    assert (severity, cause.meaning in text, "Anthropic" in text) == (Severity.PROBLEM, True, False)


@on("bedrock", "vertex")
async def test_doctor_tries_the_credentials_for_nothing(cloud):
    severity, text = await try_anthropic_key(Settings())
    assert (severity, len(cloud.model_ids), cloud.requests) == (Severity.OK, 1, [])
    assert f"accepts the credentials, and serves {cloud.model_ids[0]}" in text


@on("vertex")
async def test_a_disabled_account_is_a_rejection_and_an_absent_token_service_passes(cloud):
    cloud.grants_tokens = False
    with pytest.raises(ModelRejected, match="cloud credentials"):
        await ask()
    cloud.go_down()
    with pytest.raises(ModelBusy):
        await ask()


@pytest.mark.parametrize(
    ("provider", "region", "model", "input_price"),
    [
        ("bedrock", "us-east-1", None, "2.2"),
        ("bedrock", "ap-south-1", "global.anthropic.claude-sonnet-4-6", "3"),
        ("bedrock", "ap-northeast-1", "jp.anthropic.claude-sonnet-4-6-v1:0", "3.3"),
        ("vertex", "global", None, "2"),
        ("vertex", "us-east5", "claude-sonnet-5@default", "2.2"),
    ],
)
def test_a_regional_endpoint_is_priced_a_tenth_higher(provider, region, model, input_price):
    settings = Settings(model_provider=provider, model_region=region, model=model, vertex_project="p")
    assert build_model(settings).prices.input == Decimal(input_price)


@pytest.mark.parametrize(
    ("provider", "region", "model", "complaint"),
    [
        ("bedrock", None, None, "needs ATLAS_MODEL_REGION"),
        ("bedrock", "ap-south-1", None, "inference profile"),
        ("bedrock", "us-east-1", "us.anthropic.claude-opus-5", "has no prices"),
        ("bedrock", "us-east-1", "arn:aws:bedrock:us-east-1:1:application-inference-profile/a", "has no prices"),
        ("vertex", "global", None, "needs ATLAS_VERTEX_PROJECT"),
    ],
)
def test_what_atlas_cannot_know_stops_start_up(provider, region, model, complaint):
    with pytest.raises(AtlasError, match=complaint):
        build_model(Settings(model_provider=provider, model_region=region, model=model))


@on("vertex")
async def test_a_model_that_the_region_does_not_allow_is_no_fault_of_the_request(cloud):
    cloud.script.append(google_error(400))
    with pytest.raises(ModelRejected, match="not enabled"):
        await ask()
