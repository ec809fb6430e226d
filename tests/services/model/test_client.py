import asyncio
import json
import logging
import subprocess
import sys
import traceback
from dataclasses import replace
from typing import get_args

import pytest
from prometheus_client import REGISTRY

from atlas.domain.business.money import Usage
from atlas.domain.operating.rejection import Rejection
from atlas.services.model.client import Claude
from atlas.services.model.errors import (
    REJECTING_CODES,
    ModelBusy,
    ModelError,
    ModelOutcomeUnknown,
    ModelRejected,
    error_codes,
)
from atlas.services.model.messages import Cache, CoachTurn, Request, Stop, Text, ToolResult, ToolSpec, UserTurn
from tests.fakes.anthropic import call, drop, error, hang, plain, raw, say, spend_limit, stop, tier_cap, together

MODEL = "claude-sonnet-5-6"
WORDS = "I moved my stop again"
HELLO = Request(
    system=(Text("You coach traders."),),
    tools=(ToolSpec("message", "Reply.", {"type": "object", "properties": {"text": {"type": "string"}}}),),
    turns=(UserTurn((Text(WORDS),)),),
    max_tokens=500,
)


@pytest.fixture
async def claude(anthropic):
    client = Claude(anthropic.key, anthropic.url, MODEL)
    await client.warm_up()
    yield client
    await client.aclose()


async def failure_of(claude, seconds=30):
    with pytest.raises(ModelError) as caught:
        await claude.ask(HELLO, seconds)
    return caught.value


async def test_an_answer_carries_its_call_stop_and_usage(claude, anthropic):
    anthropic.script.append(say("What did you feel?", mood=3))
    answer = await claude.ask(HELLO, 30)
    [asked] = anthropic.requests
    assert [(c.name, c.arguments) for c in answer.calls] == [("message", {"text": "What did you feel?", "mood": 3})]
    assert (answer.text, answer.stop) == ("", Stop.TOOL_USE)
    assert answer.usage == Usage(input=asked.usage["input_tokens"], output=asked.usage["output_tokens"])
    assert asked.body["output_config"] == {"effort": "low"}


async def test_an_answer_goes_back_with_its_thinking_and_without_its_blank_text(claude, anthropic):
    anthropic.script.extend([together(plain(" "), call("read", path="a"), call("read", path="b")), plain("Done.")])
    first = await claude.ask(HELLO, 30)
    results = UserTurn((Text("Last round."), *(ToolResult(c.id, "no", is_error=True) for c in first.calls)))
    second = await claude.ask(replace(HELLO, turns=(*HELLO.turns, first, results)), 30)
    assert second.text == "Done."
    assert [block["type"] for block in anthropic.requests[1].messages[1]["content"]] == ["thinking", *["tool_use"] * 2]


async def test_neighbouring_turns_merge_and_empty_ones_vanish(claude, anthropic):
    anthropic.script.append(stop("end_turn"))
    nothing = await claude.ask(HELLO, 30)
    turns = (*HELLO.turns, nothing, *HELLO.turns, CoachTurn("a"), UserTurn((Text(""),)), CoachTurn("b"), *HELLO.turns)
    await claude.ask(replace(HELLO, turns=turns), 30)
    assert [len(message["content"]) for message in anthropic.requests[1].messages] == [2, 2, 1]


async def test_cache_writes_and_reads_are_reported_by_lifetime(claude):
    request = replace(HELLO, system=(Text("soul " * 2000, Cache.ONE_HOUR), Text("profile " * 50, Cache.FIVE_MINUTES)))
    cold, warm = (await claude.ask(request, 30)).usage, (await claude.ask(request, 30)).usage
    assert cold.cache_write_1h > cold.cache_write_5m > cold.cache_read == 0
    assert warm == Usage(cold.input, cold.output, cache_read=cold.cache_write_1h + cold.cache_write_5m)


async def test_size_counts_the_bytes_that_are_sent(claude, anthropic):
    request = replace(HELLO, turns=(UserTurn((Text("損切り😤\ud83d"),)),))
    await claude.ask(request, 30)
    sent = {key: value for key, value in anthropic.requests[0].body.items() if key not in ("model", "output_config")}
    assert request.size_bytes == len(json.dumps(sent, ensure_ascii=False, separators=(",", ":")).encode())


def test_every_stop_reason_of_the_sdk_has_a_name():
    from anthropic.types import StopReason

    assert {*get_args(StopReason), "unknown"} == set(Stop)


@pytest.mark.parametrize(
    ("reason", "expected"), [("refusal", Stop.REFUSAL), ("new", Stop.UNKNOWN), (None, Stop.UNKNOWN)]
)
async def test_an_empty_answer_keeps_its_stop_reason(claude, anthropic, reason, expected):
    anthropic.script.append(stop(reason))
    answer = await claude.ask(HELLO, 30)
    assert (answer.text, answer.calls, answer.stop) == ("", (), expected)


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({}, Usage()),
        ({"usage": {"input_tokens": 7, "cache_read_input_tokens": None}}, Usage(input=7)),
        ({"usage": {"cache_creation_input_tokens": 9}}, Usage(cache_write_5m=9)),
    ],
)
async def test_a_minimal_server_is_understood(claude, anthropic, usage, expected):
    anthropic.script.append(raw({"content": [{"type": "text", "text": "Hi\0 \ud83d"}], **usage}))
    answer = await claude.ask(HELLO, 30)
    assert (answer.text, answer.usage) == ("Hi \ufffd", expected)


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [(429, 7, 7.0), (529, "0.5", 0.5), (500, None, None), (503, "soon", None), (429, "nan", None)],
)
async def test_a_busy_model_is_asked_once_and_says_when_to_return(claude, anthropic, status, header, wait):
    anthropic.script.append(error(status, retry_after=header))
    failure = await failure_of(claude)
    assert (type(failure), failure.retry_after, len(anthropic.requests)) == (ModelBusy, wait, 1)


async def test_a_refused_connection_is_not_charged(claude, anthropic):
    anthropic.go_down()
    assert type(await failure_of(claude)) is ModelBusy


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (spend_limit(), Rejection.SPEND_LIMIT),
        (error(400, message="Your credit balance is too low."), Rejection.SPEND_LIMIT),
        (tier_cap(), Rejection.TIER_CAP),
        (error(429, code="contract_spend_limit_reached"), Rejection.CONTRACT_CAP),
        (error(400, code="organization_on_hold"), Rejection.ACCOUNT_ON_HOLD),
        (error(400, code="cmek_key_disabled"), Rejection.WORKSPACE),
        (error(402), Rejection.SPEND_LIMIT),
        (error(403), Rejection.KEY),
        (error(400), Rejection.REQUEST),
        (error(413), Rejection.REQUEST),
    ],
)
async def test_a_rejection_names_its_cause(claude, anthropic, step, cause):
    anthropic.script.append(step)
    failure = await failure_of(claude)
    assert (type(failure), failure.cause) == (ModelRejected, cause)


@pytest.mark.parametrize(
    ("key", "model", "cause"),
    [("wrong", MODEL, Rejection.KEY), ("“pasted”", MODEL, Rejection.KEY), (None, "claude-sonet-5", Rejection.MODEL)],
)
async def test_a_mistyped_key_or_model_is_told_apart(anthropic, key, model, cause):
    claude = Claude(key or f"{anthropic.key}\n", anthropic.url, model)
    assert (await failure_of(claude)).cause is cause
    await claude.aclose()


async def test_a_base_url_that_is_no_url_is_a_rejection():
    claude = Claude("key", "http://127.0.0.1:port", MODEL)
    assert type(await failure_of(claude)) is ModelRejected
    await claude.aclose()


@pytest.mark.parametrize("step", [drop(), raw(b"<html>"), raw({"ok": True}), raw({"content": [{"type": "tool_use"}]})])
async def test_a_lost_or_unreadable_answer_may_have_been_charged(claude, anthropic, step):
    anthropic.script.append(step)
    assert type(await failure_of(claude)) is ModelOutcomeUnknown


@pytest.mark.slow
async def test_the_deadline_ends_a_call_that_hangs_and_the_client_goes_on(claude, anthropic):
    anthropic.script.append(hang())
    assert type(await failure_of(claude, seconds=1)) is ModelOutcomeUnknown
    assert (await claude.ask(HELLO, 30)).calls


async def test_cancelling_a_call_is_not_taken_for_a_failure(claude, anthropic):
    anthropic.script.append(step := hang())
    asking = asyncio.create_task(claude.ask(HELLO, 30))
    assert await asyncio.to_thread(step.reached.wait, 30)
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking


@pytest.mark.parametrize("step", [error(400, message=WORDS), error(500, message=WORDS), raw({"content": WORDS})])
async def test_neither_errors_nor_debug_logs_quote_the_trader(claude, anthropic, caplog, step):
    caplog.set_level(logging.DEBUG)
    anthropic.script.append(step)
    told = "".join(traceback.format_exception(await failure_of(claude))) + caplog.text
    assert WORDS not in told
    assert anthropic.key not in told


@pytest.mark.parametrize(
    ("model", "has_effort"),
    [("claude-sonnet-5", True), ("claude-sonnet-4-6", True), ("claude-haiku-4-5-20251001", False), ("smollm2", False)],
)
async def test_effort_is_sent_only_to_models_that_take_it(anthropic, monkeypatch, model, has_effort):
    monkeypatch.setattr("tests.fakes.anthropic_rules.MODELS", (model,))
    claude = Claude(anthropic.key, anthropic.url, model)
    await claude.ask(HELLO, 30)
    await claude.aclose()
    assert ("output_config" in anthropic.requests[0].body) is has_effort


@pytest.mark.slow
def test_importing_the_clients_loads_no_slow_sdk():
    modules = ("model.clouds", "telegram.client", "storage.locations", "storage.master_key", "temporal.server")
    code = f"import sys, {', '.join(f'atlas.services.{name}' for name in modules)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"anthropic", "telegram", "boto3", "botocore", "stripe", "rattler"}.intersection(loaded)


def test_every_spend_limit_in_the_sdk_is_a_rejection_and_no_code_is_misspelt():
    assert {code for code in error_codes() if code.endswith("spend_limit_reached")} < REJECTING_CODES.keys()
    assert REJECTING_CODES.keys() < error_codes()


def unknown(what):
    return REGISTRY.get_sample_value("atlas_model_unknown_total", {"what": what}) or 0


@pytest.mark.parametrize(
    ("step", "what", "counted", "outcome"),
    [
        (error(429, retry_after=3, code="ramp_limit_exceeded"), "error_code", 0, ModelBusy),
        (error(429, code="moon_is_full"), "error_code", 1, ModelBusy),
        (error(400, code="moon_is_full"), "error_code", 1, ModelRejected),
        (error(499), "status", 0, ModelBusy),
        (error(418), "status", 1, ModelRejected),
        (error(599), "status", 1, ModelBusy),
    ],
)
async def test_an_unknown_error_is_counted_and_goes_by_its_status(claude, anthropic, step, what, counted, outcome):
    anthropic.script.append(step)
    before = unknown(what)
    assert (type(await failure_of(claude)), unknown(what) - before) == (outcome, counted)


async def test_an_unknown_block_or_stop_reason_is_counted_and_the_text_is_kept(claude, anthropic):
    blocks = [{"type": "hologram"}, {"type": "redacted_thinking", "data": "x"}, {"type": "text", "text": "Hi"}]
    anthropic.script.append(raw({"content": blocks, "stop_reason": "tired"}))
    before = unknown("block"), unknown("stop_reason")
    answer = await claude.ask(HELLO, 30)
    assert (answer.text, answer.stop) == ("Hi", Stop.UNKNOWN)
    assert (unknown("block") - before[0], unknown("stop_reason") - before[1]) == (1, 1)


async def test_a_key_of_several_workspaces_works_once_one_is_named(claude, anthropic):
    anthropic.workspaces = ["wrkspc_a", "wrkspc_b"]
    assert (await failure_of(claude)).cause is Rejection.WORKSPACE
    named = Claude(anthropic.key, anthropic.url, MODEL, "wrkspc_b")
    assert (await named.ask(HELLO, 30)).stop is Stop.TOOL_USE
    await named.aclose()
