"""A reply as a reader takes it in: without its typography, a sentence at a time."""

import re
import unicodedata
from dataclasses import dataclass

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff*", "")
    | {"…": "...", "−": "-"}
)
_TYPESET = re.compile(r"[`*\x80-\U0010ffff]")
QUOTATION = re.compile(
    r'"(?P<double>[^"\n]{1,1000})"'
    r"|(?<![\w'])'(?P<single>(?:[^'\n]|(?<=\w)'(?=\w)){1,300})'(?!\w)"
    r'|^> ?(?P<block>[^"\n]{1,1000})$',
    re.MULTILINE,
)
_BREAK = re.compile(r"(?<=[.!?।])(?<![ap]\.m\.)(?<!\bvs\.) |(?<=[.!?।]\") (?![a-z])|\n")
_BULLET = re.compile(r"(?:\d{1,2}[.)](?: |$)|(?![-+]\W?\d)[^\w\"'$€£₹¿¡]{1,6})?")
_FOREIGN = re.compile(
    r"[à-öø-ÿ¿¡\u0900-\u097f]|\b(?:que|de|el|los|una?|tus?|por|com|os|seu|sua|les?|est|ton|et|das|der|du|dein\w*|und"
    r"|ist|sind|il|di|che|tuo|hai|kamu|itu|dan|yang|dari|ka|ke|tum\w*)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sentence:
    text: str
    reports: bool = False
    """The classifier reads it as telling what the trader did or said."""


def tidy(text: str) -> str:
    """Straight quotes, single spaces, and no emphasis marks or invisible characters."""
    # A character at a time, since normalising a whole string is quadratic in a run of combining marks.
    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0].translate(_TYPOGRAPHY)), text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def sentences(text: str) -> list[str]:
    """The sentences of tidy text, without bullets or list numbers."""
    # A quotation stays whole, however many sentences it holds.
    unquoted = QUOTATION.sub(lambda match: match[0].replace(" ", "_") if match["double"] else match[0], text)
    edges = [0, *(edge for match in _BREAK.finditer(unquoted) for edge in match.span()), len(text)]
    parts = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [sentence for part in parts if (sentence := _BULLET.sub("", part, count=1))]


def is_english(text: str) -> bool:
    """As against Atlas's other languages. A loanword does not count."""
    return 8 * len(_FOREIGN.findall(text)) < len(text.split())


def any_of(*options: str) -> re.Pattern[str]:
    """Any of the expressions as whole words, in either case."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(options)})(?!\w)", re.IGNORECASE)


def lead_up_to(match: re.Match[str], reach: int = 120) -> str:
    """What stands just before a match. The bound keeps every check linear."""
    return match.string[max(0, match.start() - reach) : match.start()]
