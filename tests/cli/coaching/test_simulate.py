import json

import pytest


def test_it_prints_a_transcript_and_a_summary_and_touches_nothing_of_the_operators(
    atlas, temporal_program, anthropic, telegram, tmp_path
):
    (scratch := tmp_path / "scratch").mkdir()
    operators = {**anthropic.env, **telegram.env, "ATLAS_DATABASE_URL": f"sqlite:///{tmp_path / 'theirs.db'}"}
    arguments = ("--traders", 2, "--days", 1, "--transcript", "Ghost")
    done = atlas.run("simulate", *arguments, **operators, ATLAS_TEMPORAL_ADDRESS="not an address", TMPDIR=str(scratch))

    assert done.returncode == 0, done.stderr
    for shown in ("scripted stand-in, not Claude", "Priya, a ghost in London", "Monday 9 March", "Stood down", "Spend"):
        assert shown in done.stdout
    assert "Day 1/1" in done.stderr
    assert (anthropic.requests, anthropic.rejections) == ([], [])
    assert [path.name for path in tmp_path.rglob("*")] == ["scratch"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "--transcript", "Zed"), "Marcus (compensator)"),
        (("simulate", "--coach", "claude"), "needs ANTHROPIC_API_KEY"),
        (("eval", "--shared", "no-such-folder"), "no-such-folder"),
    ],
)
@pytest.mark.slow
def test_a_bad_option_gets_one_clear_line(atlas, arguments, cause):
    done = atlas.run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr


def test_with_no_key_eval_tries_the_basic_coach_and_exits_1_for_a_bad_flow(atlas, temporal_program, tmp_path):
    (flows := tmp_path / "persona" / "flows").mkdir(parents=True)
    (flows / "evening.yaml").write_text("guidance: Say good night.\nopeners: [Beware the sunk cost fallacy.]\n")

    done = atlas.run("eval", "--shared", flows.parent, "--json")

    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"], report["coach"], report["spent_usd"]) == (1, False, "basic", 0)
    assert [check["name"] for check in report["checks"] if not check["passed"]] == ["jargon", "openers"]
    assert not atlas.home.exists()
