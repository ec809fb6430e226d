"""Receipts, search and /forget, as a trader meets them."""

import json

import pytest

from atlas.tenants.leaving.export import exported_files
from tests.fakes.anthropic import call, say
from tests.fakes.traders import user_md
from tests.memory.erasure.stored import held_words
from tests.memory.search.said import TODAY, tell

CASCADE = "After a stop-out I jump straight back in to win it back."
SECRET = "I gave up the violin because my father laughed"


async def test_old_words_reach_the_prompt_unasked_and_the_tools_find_the_rest(stage, anthropic):
    await stage.start()
    nadia = await stage.add(primary_pattern="oversizing", pattern_trigger="doubling size after a green week")
    tell(nadia.tenant, 120, CASCADE, "Noted.")
    size = tell(nadia.tenant, 100, "Every green week ends with me doubling my size", "And then?")
    for _ in range(3):
        tell(nadia.tenant, 2, "Quiet one", "Good.")

    await stage.until("2026-03-02 09:20")
    assert "2025-11-22: Every green week ends" in anthropic.requests[-1].last_user_text

    anthropic.script.append(say(f'In November you wrote: "{CASCADE}" Is this that?'))
    (reply,) = await nadia.say("Stopped out. I want to jump in and win it all back")
    assert (len(anthropic.requests), CASCADE in reply) == (2, True)

    anthropic.script.extend([call("memory_search", query="doubling"), call("memory_get", path=f"message/{size}")])
    await nadia.say("What was it that I said about doubling?")
    searched, got = (json.dumps(asked.tool_results) for asked in anthropic.requests[-2:])
    assert f"message/{size} 2025-11-22 trader" in searched
    assert "What was it" not in searched
    assert "And then?" in got


async def test_words_from_a_crisis_that_only_the_model_saw_are_never_recalled(stage, anthropic):
    await stage.start("2026-03-07 10:00")
    nadia = await stage.add()
    calm = "My brother minds the dog whenever I travel"
    grave, on_hold = "My brother can keep the dog after Sunday", "My brother knows nothing about the dog yet"
    anthropic.script.extend([say("Handy."), say("I am worried about you.", distress="crisis")])
    anthropic.script.append(say("I am here.", facts=[{"kind": "quote", "text": on_hold}]))
    for text in (calm, grave, on_hold, "/resume"):
        await nadia.say(text)
    assert nadia.status.hold_since is None
    for _ in range(40):
        tell(nadia.tenant, 0, "Quiet one", "Good.")

    await nadia.say("My brother has the dog")
    assert [text for text in (calm, grave, on_hold) if text in anthropic.requests[-1].text] == [calm]


async def test_a_long_day_keeps_its_plan_and_its_first_words_within_a_prompt_that_stops_growing(stage, anthropic):
    await stage.start("2026-03-02 09:20")
    nadia = await stage.add()
    anthropic.script.append(say("Good.", facts=[{"kind": "plan", "rule": "nothing but the retest"}]))
    await nadia.say("Nothing but the retest. My landlord is raising the rent, by the way.")
    sizes = []
    for _ in range(2):
        for number in range(40):
            tell(nadia.tenant, 0, f"Watching level {number} hold. " * 8, "And you? " * 20)
        await nadia.say("That landlord and the rent are on my mind")
        sizes.append(len(anthropic.requests[-1].text))
    briefing = anthropic.requests[-1].last_user_text
    assert "rule=nothing but the retest" in briefing
    assert "My landlord is raising the rent" in briefing
    assert abs(sizes[1] - sizes[0]) < sizes[0] / 5


async def test_anyone_can_forget_and_it_goes_from_their_export_and_archive_too(stage, telegram):
    await stage.start("2026-03-07 10:00", model=False)
    archived, minor, on_hold = [await stage.add() for _ in range(3)]
    telegram.edit(telegram.write(archived.chat, "I pawned the violin"), "/es took the money for my cello")
    for trader, text in ((minor, "I'm 15 and I pawned my cello"), (on_hold, "I sold the cello. I want to kill myself")):
        await trader.say(text)
    stage.platform.seats.end(archived.id, by="test")
    await archived.say("/export")
    assert stage.platform.archives.open(archived.id)
    assert [sent.file.name for sent in telegram.sent(archived.chat) if sent.file] == ["atlas-export.zip"]

    for trader in (archived, minor, on_hold):
        [asked] = await trader.say("/forget cello")
        assert "cello" in asked
        assert (await trader.tap("Forget it"))[0].startswith("Forgotten.")
        assert held_words(stage.platform, trader.tenant, "cello", "violin") == []
    assert stage.platform.archives.open(archived.id)
    assert (archived.status.state, minor.status.minor, bool(on_hold.status.hold_since)) == (
        "archived",
        True,
        True,
    )


async def test_forget_asks_first_then_leaves_no_copy_not_even_of_the_asking(stage, anthropic):
    await stage.start("2026-03-02 09:20")
    nadia = await stage.add()
    anthropic.script.append(say("That is a heavy stake.", facts=[{"kind": "quote", "text": SECRET}]))
    await nadia.say(SECRET)
    await nadia.say("Crude looks slow")
    calls = len(anthropic.requests)

    def held():
        def dump(tx):
            stored = (message.body.model_dump_json() for message in tx.conversation.everything())
            return "".join([*stored, *exported_files(tx, stage.platform.releases.current(), TODAY).values()])

        return nadia.read(dump)

    assert f"2. Mon 2 Mar 2026: {SECRET}" in (await nadia.say("/forget"))[0]
    assert SECRET in (await nadia.tap("2"))[0]
    assert await nadia.tap("Never mind") == ["Nothing was erased."]
    assert "nothing like that" in (await nadia.say("/forget erase day 2026-03-02"))[0]
    assert "which day" in (await nadia.say("/forget 01/02"))[0]
    assert len(nadia.facts("quote")) == 1

    assert SECRET in (await nadia.say("/forget Violin"))[0]
    assert (await nadia.tap("Forget it"))[0].startswith("Forgotten.")
    assert not [word for word in ("iolin", "father", "heavy stake") if word in held()]
    assert ("Crude looks slow" in held(), len(anthropic.requests)) == (True, calls)
    await nadia.say("Where were we?")
    assert "father" not in anthropic.requests[-1].text

    assert "Forget all of Mon 2 Mar 2026" in (await nadia.say("/forget today"))[0]
    await nadia.tap("Forget it")
    assert "Crude" not in held()


@pytest.mark.slow
def test_the_commands_import_once_search_by_the_files_own_ids_and_move_a_trader(atlas, tmp_path):
    (tmp_path / "USER.md").write_text(user_md())
    tenant = atlas.json("tenant", "import", tmp_path)["id"]
    lines = [
        {"id": "D1:1", "at": "2025-05-08T13:56:00+00:00", "role": "trader", "text": CASCADE},
        {"id": 2, "at": "2025-06-01T09:00:00-04:00", "role": "coach", "text": "How was the wedding?"},
    ]
    (file := tmp_path / "talk.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert [atlas.json("memory", "import", tenant, file)["imported"] for _ in range(2)] == [2, 0]

    no_model = {"ATLAS_EMBEDDINGS": "on", "ATLAS_ENCODER": "on", "ATLAS_ENCODER_FOLDER": str(tmp_path)}
    done = atlas.run("memory", "search", tenant, "--json", stdin="jumping\n\nwedding\r\n", **no_model)

    found = [[{key: hit[key] for key in lines[0]} for hit in json.loads(line)] for line in done.stdout.splitlines()]
    assert found == [lines[:1], [], lines[1:]]
    assert "by words alone" in done.stderr


async def test_two_traders_who_search_the_same_words_by_turns_each_find_only_their_own(stage, anthropic):
    await stage.start("2026-03-07 10:00")
    traders = {"cocoa": await stage.add(), "copper": await stage.add(name="Oskar")}
    for market, trader in traders.items():
        tell(trader.tenant, 30, f"My secret is the {market} breakout", "Noted.")

    # The second time round, both indexes are open in the one process.
    for market, trader in [*traders.items()] * 2:
        anthropic.script.append(call("memory_search", query="secret breakout"))
        await trader.say("What was that secret breakout?")
        asked = anthropic.requests[-1]
        assert f"the {market} breakout" in json.dumps(asked.tool_results)
        assert [each for each in traders if f"the {each} breakout" in asked.text] == [market]
