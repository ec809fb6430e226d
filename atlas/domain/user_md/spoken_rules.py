"""Rules as a trader says them: "no more than three trades a day", "I stop at $600 down, because that's a day's pay"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import time

from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.document import set_fields
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.rule_fields import CURRENCY, NUMBER, read_limit, write_limit
from atlas.domain.user_md.syntax import Value

CURRENCY_SIGNS = frozenset("$€£¥₹")
LONGEST_RULE = 300
MOST_FREE_RULES = 12

_N = NUMBER.replace("?P<number>", "?:")
_MONEY = rf"(?P<limit>-?(?:{CURRENCY} ?)?-?{_N} ?k?(?: ?{CURRENCY})?)"
_COUNT = rf"(?P<limit>{_N})"
_MINUTES = rf"(?P<limit>{_N}[ -]?(?:m|mins?|minutes?|h|hours?))"
_SIZE = rf"(?P<limit>{_N})"
_UNITS = r"(?:contract|lot|share|micro|mini)s?"
_IS = r"(?: (?:is|of|to|at|be|is now)|[:=])?"
_STOP = r"(?:stop(?: trading)?|quit|done|out|walk(?: away)?)(?: for the day)?"
_MOST = r"(?:max(?:imum)?(?: of)?|at most|up to|only (?:take|trade)|(?:no|never)(?: take| trade)? more than)"
_A_DAY = r"(?:(?:a|per|each) (?:day|session)|daily)"
_LOSSES = r"(?:loss(?:es)?|losers|losing trades|stops|reds)"
_AFTER_A_LOSS = r"after (?:a|each|every|any) (?:loss|loser|losing trade|stop(?:[ -]?out)?)"
_SHAPES = [
    (Rule.LOSSES_IN_A_ROW, rf"(?:{_STOP} (?:after|at)|{_MOST}) {_COUNT} {_LOSSES} in a row"),
    (Rule.LOSSES_IN_A_ROW, rf"{_COUNT} {_LOSSES} in a row(?: and (?:i'?m |i )?{_STOP}| max)"),
    (Rule.LOSSES_IN_A_ROW, rf"(?:{_STOP} (?:after|at)|{_MOST}) {_COUNT} (?:straight|consecutive) {_LOSSES}"),
    (Rule.LOSSES_IN_A_ROW, rf"max(?:imum)? (?:consecutive losses|losses in a row){_IS} {_COUNT}"),
    (Rule.DAILY_LOSS, rf"(?:(?:max(?:imum)? )?daily (?:max )?(?:loss(?: limit)?|stop)|loss limit){_IS} {_MONEY}"),
    (Rule.DAILY_LOSS, rf"max(?:imum)? loss(?: {_A_DAY}){_IS} {_MONEY}"),
    (Rule.DAILY_LOSS, rf"{_MONEY} (?:max )?(?:daily (?:max )?loss(?: limit)?|loss limit|max loss {_A_DAY})"),
    (Rule.DAILY_LOSS, rf"{_STOP} (?:at|if|when|once) (?:i'?m |i am )?(?:down|i lose) {_MONEY}"),
    (Rule.DAILY_LOSS, rf"{_STOP} at {_MONEY} down"),
    (Rule.DAILY_LOSS, rf"(?:never |don'?t |won'?t )lose more than {_MONEY}(?: in)? {_A_DAY}"),
    (Rule.TRADES, rf"(?:{_MOST}|{_STOP} (?:after|at)) {_COUNT} trades?"),
    (Rule.TRADES, rf"{_COUNT} trades? (?:{_A_DAY}(?: max| at most)?|max(?:imum)?|at most|only)"),
    (Rule.TRADES, rf"(?:max(?:imum)? trades|trade limit)(?: {_A_DAY})?{_IS} {_COUNT}"),
    (Rule.SIZE, rf"max(?:imum)? (?:position )?size{_IS} {_SIZE}(?: {_UNITS})?"),
    (Rule.SIZE, rf"{_MOST} {_SIZE} {_UNITS}"),
    (Rule.SIZE, rf"{_SIZE} {_UNITS} (?:max(?:imum)?|at most)"),
    (Rule.WAIT, rf"(?:wait |take |an? )*{_MINUTES}(?: (?:break|wait|off|pause|away|cool-?down))? {_AFTER_A_LOSS}"),
    (Rule.WAIT, rf"{_AFTER_A_LOSS} (?:i )?wait {_MINUTES}"),
    (
        Rule.LAST_ENTRY,
        r"(?:(?:no|never|don'?t) (?:new )?(?:trad(?:e|es|ing)|entries|enter) after|nothing after"
        r"|stop trading (?:at|after)|last (?:entry|trade)(?: is)?(?: at| by)?) (?P<limit>[\w:. ]{1,20}?)",
    ),
]
# These could as well be telling what happened, so they count only in answer to "What are your limits?"
_ANSWERS = [
    (Rule.DAILY_LOSS, rf"(?:max(?:imum)? loss{_IS} |down ){_MONEY}"),
    (Rule.DAILY_LOSS, rf"(?:{_MOST} |{_STOP} at )?(?=.*[$€£¥₹]){_MONEY}(?: (?:max )?loss| max)?"),
    (Rule.TRADES, rf"(?:only )?{_COUNT} trades?"),
    (Rule.LOSSES_IN_A_ROW, rf"{_COUNT} {_LOSSES} in a row"),
    (Rule.SIZE, rf"(?:only )?{_SIZE} {_UNITS}"),
    *((rule, rf"{rule}{_IS} (?P<limit>.{{1,30}})") for rule in Rule),
]
_LEAD = (
    r"(?:(?:ok(?:ay)?|so|and|also|please|from now on|new rule|today|my|the|a|i|i'?m|i'?ll|will|always|want|have|to"
    r"|set|make|change|raise|lower|bump|up|rule is|rule):? )*"
)
_TAIL = rf"(?: (?:{_A_DAY}|today|for today|from now on|please|for the day|on the day))*"
_PATTERNS = [(rule, re.compile(_LEAD + shape + _TAIL)) for rule, shape in _SHAPES]
_ANSWER_PATTERNS = [*_PATTERNS, *((rule, re.compile(_LEAD + shape + _TAIL)) for rule, shape in _ANSWERS)]
_BECAUSE = re.compile(r",? (?:because|since|so that|cause|'?cos|bc):? ", re.IGNORECASE)
_BETWEEN = re.compile(r"[;\n]|[.!?](?=\s|$)")
_CLAUSES = re.compile(r", (?:and )?| and (?!(?:i'?m |i )?(?:done|out|stop|quit|walk))", re.IGNORECASE)
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class StatedRule:
    """With a `rule`, `words` is its limit as USER.md takes it. With none, it is all that was said."""

    rule: Rule | None
    words: str
    reason: str = ""


def stated_rules(text: str, profile: Profile, *, were_asked: bool = False) -> list[StatedRule]:
    """Everything in the text, in order. A clause is a limit only if it is that and nothing else."""
    found, patterns = [], _ANSWER_PATTERNS if were_asked else _PATTERNS
    for sentence in filter(None, (part.strip(" -•*\t") for part in _BETWEEN.split(text.replace("’", "'")))):
        said, reason = split_reason(sentence[:_LONGEST_SENTENCE])
        clauses = [
            _limit_in(clause, profile, patterns) or StatedRule(None, clause.strip()) for clause in _CLAUSES.split(said)
        ]
        if not any(each.rule for each in clauses):
            clauses = [StatedRule(None, said)]
        found += [StatedRule(each.rule, each.words, reason) for each in clauses if each.words]
    return found


def split_reason(text: str) -> tuple[str, str]:
    said, *reason = _BECAUSE.split(f"{text} ", maxsplit=1)
    return said.strip(), "".join(reason).strip()


def limit_as_written(rule: Rule, text: str, profile: Profile) -> str:
    """Raises ValueError with the remedy. An amount keeps its currency's sign."""
    limit = read_limit(rule, text, profile.session_start, profile.session_zone.key)
    return ("" if isinstance(limit, time) else currency_sign(text)) + write_limit(limit)


def currency_sign(text: str) -> str:
    return next((sign for sign in text if sign in CURRENCY_SIGNS), "")


def with_rules(form: str, profile: Profile, stated: Iterable[StatedRule]) -> str:
    return set_fields(form, changes) if (changes := rule_fields(profile, stated)) else form


def rule_fields(profile: Profile, stated: Iterable[StatedRule]) -> dict[str, Value]:
    """The fields of USER.md that put these rules in. A limit with no words keeps its figure, and takes the reason."""
    changes: dict[str, Value] = {}
    free = {rule.words.casefold(): text for rule, text in zip(profile.free_rules, profile.own_rules, strict=True)}
    for each in stated:
        words, reason = each.words[:LONGEST_RULE], each.reason[:LONGEST_RULE]
        if each.rule:
            changes |= {name: text for name, text in ((each.rule, words), (each.rule.reason_field, reason)) if text}
        elif reason or words.casefold() not in free:
            free[words.casefold()] = f"{words} because {reason}" if reason else words
            changes["own_rules"] = list(free.values())
    return changes


def _limit_in(clause: str, profile: Profile, patterns: Iterable[tuple[Rule, re.Pattern[str]]]) -> StatedRule | None:
    words = " ".join(clause.lower().split())
    for rule, pattern in patterns:
        if found := pattern.fullmatch(words):
            try:
                return StatedRule(rule, limit_as_written(rule, re.sub(r"(?<=\w)-", " ", found["limit"]), profile))
            except ValueError:
                continue
    return None
