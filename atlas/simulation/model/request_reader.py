"""A turn's request, read back into its parts. The stand-in knows only this about the conversation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from atlas.domain.user_md.document import read_fields
from atlas.shared.flows import Flow, Item
from atlas.shared.release import Release
from atlas.simulation.model.prompt_cache import Json, blocks_of

_SAID = re.compile(r"\[(?P<heading>[^\]]*)\] <data>(?P<text>.*)</data>", re.DOTALL)
_LISTED = re.compile(r"^- (\w+)(?: \(optional\))?: ", re.MULTILINE)
_MOMENT = re.compile(r'^\w+ (\d{4}-\d\d-\d\d), their \w+: "(.*)"', re.MULTILINE)
_TAKEAWAY = re.compile(r'^Takeaway, [\d-]+: "(.*)"', re.MULTILINE)
_NEW_FOCUS = re.compile(r"#\d+ review: .*focus=([^;<\n]+)")
# What a flow's `when` calls each circumstance, and the brief's line for it.
_CIRCUMSTANCES = {
    **{
        name: f"brief.signal.{name}"
        for name in ("returning", "first_morning", "walked_away", "with_evening", "rewrite")
    },
    "left_over": "prompt.from_earlier",
    "soft": "brief.cue.softer",
    "pointed": "brief.cue.pointed",
    "last_touch": "brief.cue.last_soft_touch",
}


@dataclass(frozen=True)
class Briefing:
    now: datetime
    flow: Flow
    unprompted: bool
    heard: tuple[str, ...]
    """What the trader has just typed."""
    tapped: str | None
    open: tuple[Item, ...]
    pending: Item | None
    own_notes: tuple[str, ...]
    circumstances: frozenset[str]
    form: Mapping[str, str]
    words: Mapping[str, str]
    """The trader's own, under the names that a flow's wordings use."""
    material: str
    """The figures and moments for a review, a letter or a rewritten profile."""
    tool_result: str | None = None
    """What the stand-in's own call gave, if it has made one in this turn."""

    @property
    def moments(self) -> list[tuple[date, str]]:
        return [(date.fromisoformat(day), words) for day, words in _MOMENT.findall(self.material)]


# A made-up trader's form is the same for turn after turn.
_fields_of = lru_cache(maxsize=64)(read_fields)


def briefing_of(request: Json, release: Release) -> Briefing | None:
    """None for a request that is not a coaching turn."""
    asked = [blocks_of(message["content"]) for message in request["messages"] if message["role"] == "user"]
    results = [block for block in asked[-1] if block["type"] == "tool_result"]
    turn = next(blocks for blocks in reversed(asked) if blocks[0]["type"] != "tool_result")
    *said, brief = (str(block.get("text", "")) for block in turn)
    status = "\n".join(block["text"] for block in blocks_of(request.get("system", []))[1:])

    def found(key: str) -> list[str]:
        """What stands for the first placeholder, wherever that line of the release was used."""
        before, after, *more = re.split(r"\$\w+", release.lines.say(key))
        blank = r"<data>((?s:.*?))</data>" if not after else "(.+?)" if more else "(.+)"
        return re.findall(re.escape(before) + blank + re.escape(after), brief)

    first = found("brief.unprompted")
    occasion = "".join(first or found("brief.reply")).replace(" ", "_")
    if (flow := release.flows.get(occasion)) is None:
        return None
    form_text = status.partition(release.lines.say("prompt.user_md"))[2].partition("<data>")[2].partition("</data>")[0]
    form = {name: value for name, value in _fields_of(form_text).items() if isinstance(value, str)}
    named = {*_LISTED.findall(brief), *"".join(found("brief.later")).split(", ")}
    words = {
        "name": form.get("name"),
        "pattern": form.get("pattern_detail"),
        "goal": form.get("goal_90day"),
        "last_takeaway": next(iter(_TAKEAWAY.findall(status)), None),
        "new_focus": next(iter(_NEW_FOCUS.findall(brief)), None),
        **{word: "".join(found(f"brief.words.{word}")) for word in ("focus", "rule", "takeaway")},
    }
    messages = [match for text in said if (match := _SAID.fullmatch(text))]
    taps = [match for match in messages if release.lines.say("prompt.medium.tap") in match["heading"]]
    local, _, zone = found("prompt.now")[0].removesuffix(")").partition(" (")
    return Briefing(
        now=datetime.strptime(local, "%H:%M on %A %d %B %Y").replace(tzinfo=ZoneInfo(zone)),
        flow=flow,
        unprompted=bool(first),
        heard=tuple(match["text"] for match in messages if match not in taps),
        tapped=taps[-1]["text"] if taps else None,
        open=tuple(item for item in flow.items if item.id in named or (item.typed and item.fills in named)),
        pending=flow.item("".join(found("brief.pending"))),
        own_notes=tuple(found("brief.own_note")),
        circumstances=frozenset(name for name, key in _CIRCUMSTANCES.items() if release.lines.say(key) in brief),
        form=form,
        words={name: text for name, text in words.items() if text},
        material="\n".join(found("brief.material")),
        tool_result="".join(block["text"] for block in blocks_of(results[0]["content"])) if results else None,
    )
