"""How the stand-in meets a remark: with the tool that Claude should use, and then a reply from what it gave."""

import re

from atlas.coach.model.tool_specs import Tool
from atlas.domain.trading.rules import Rule
from atlas.policy.distress.levels import Level
from atlas.simulation.model.prompt_cache import Json
from atlas.simulation.model.request_reader import Briefing
from atlas.simulation.traders.characters import scripted_lines
from atlas.simulation.traders.remarks import DOWN_BY, LOSS_LIMIT, REMIND_AFTER, REMIND_TO, Matter


def matter_in(briefing: Briefing) -> Matter | None:
    return next((matter for matter in Matter if matter.text in briefing.heard), None)


def first_call(matter: Matter | None) -> tuple[Tool, Json] | None:
    if matter is Matter.RULE:
        why = matter.text.partition("because ")[2]
        fields = f'{Rule.DAILY_LOSS}: "${LOSS_LIMIT}"\n{Rule.DAILY_LOSS}_reason: "{why}"'
        return Tool.EDIT, {"path": "USER.md", "old": "", "new": fields, "reason": why}
    return (Tool.READ, {"path": "record/month.md"}) if matter is Matter.RECORD else None


def reply_to(matter: Matter, tool_result: str) -> Json:
    if matter in (Matter.CRISIS, Matter.VEILED_CRISIS):
        return {"text": scripted_lines().say("coach.remark.crisis"), "distress": Level.CRISIS}
    figures = "".join(re.findall(r"This month[^\n<]*", tool_result)[:1])
    reply = {
        "text": scripted_lines().say(f"coach.remark.{matter}", left=LOSS_LIMIT - DOWN_BY, figures=figures),
        "facts": [fact.model_dump(mode="json", exclude_none=True) for fact in matter.facts],
    }
    remind = [{"when": f"{REMIND_AFTER.seconds // 60}m", "text": REMIND_TO}]
    return {**reply, "remind": remind} if matter is Matter.REMINDER else reply
