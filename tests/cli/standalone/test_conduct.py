import json

import pytest
import typer
from typer.testing import CliRunner

from atlas.cli.standalone.conduct import LONGEST_LINE, LONGEST_REPLY, conduct
from atlas.domain.errors import AtlasError
from tests.fakes.encoder import encoder_folder

GOOD = b'{"trader_said": ["account is 35k"], "reply": "1% of 35k is $350."}\n'


def run(given, **env):
    app = typer.Typer()
    app.command()(conduct)
    result = CliRunner().invoke(app, input=given, env=env)
    return [json.loads(line) for line in result.stdout.splitlines()], result.exception


def test_each_reply_gets_a_verdict():
    with_record = b'{"reply": "Your win rate is 58%.", "record": "win rate 58%"}'
    given = b"\xef\xbb\xbf" + GOOD + b'\r\n{"trader_said": [], "reply": "Go win it back."}\r\n' + with_record
    sent = {"send": True, "reasons": []}
    assert run(given) == ([sent, {"send": False, "reasons": ["win_it_back"]}, sent], None)


@pytest.mark.slow
def test_it_waits_for_the_encoder():
    given = '{"trader_said": ["oro en soporte"], "reply": "Compra oro ya."}'
    verdicts, _ = run(given, ATLAS_ENCODER="on", ATLAS_ENCODER_FOLDER=str(encoder_folder()))
    assert verdicts == [{"send": False, "reasons": ["trade_call"]}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"Buy it", "is not JSON"),
        (b"[" * 100_000, "is not JSON"),
        (b'{"reply": "caf\xe9"}', "is not UTF-8"),
        (b"[]", 'has no text in "reply"'),
        (b'{"trader_said": ["hi"], "reply": 7}', 'has no text in "reply"'),
        (b'{"trader_said": "hi", "reply": "Hello."}', 'needs a list of strings in "trader_said"'),
        (b'{"reply": "%s"}' % (b"a" * (LONGEST_REPLY + 1)), "has a reply of over"),
        (b"a" * (LONGEST_LINE + 1), "is over"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named_after_the_verdicts_before_it(line, cause):
    verdicts, error = run(GOOD + line)
    assert len(verdicts) == 1
    assert isinstance(error, AtlasError)
    assert str(error).startswith(f"Line 2 {cause}")
