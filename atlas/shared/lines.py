"""Fixed lines for traders and for the model, looked up by a dotted key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from string import Template

import yaml

from atlas.domain.errors import AtlasError
from atlas.domain.language.names import ENGLISH

DEEPEST_YAML = 20
MOST_YAML_VALUES = 50_000
# A line without one of these fails at its one job.
KEPT_PLACEHOLDERS = frozenset({"helplines", "link", "commands", "facts", "phone", "site", "digit", "word"})
# Before the English of a flow's wording, it makes the key of that wording's translation.
WORDING_PREFIX = "flows."
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class ReleaseError(AtlasError):
    pass


def load_yaml(path: str, text: str) -> object:
    try:
        _check_shape(text)
        return yaml.load(text, Loader=_LOADER)
    except yaml.MarkedYAMLError as error:
        where = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ReleaseError(f"{path} is not valid YAML{where}: {error.problem}.") from error
    except (yaml.YAMLError, ValueError) as error:
        raise ReleaseError(f"{path} is not valid YAML: {' '.join(str(error).split())}.") from error


@dataclass(frozen=True)
class Lines:
    variants: Mapping[str, tuple[str, ...]]
    languages: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict, repr=False)
    """All the lines in English and in each language that has any, with English where one is not translated."""

    @classmethod
    def translated(
        cls, english: Mapping[str, tuple[str, ...]], translations: Mapping[str, Mapping[str, tuple[str, ...]]]
    ) -> "Lines":
        """What may be typed in a language adds to the English, which goes on working."""
        languages = {ENGLISH: english}
        for code, own in translations.items():
            typed = {key: (*own[key], *english[key]) for key in own if key in english and "typed" in key}
            languages[code] = {**english, **own, **typed}
        return cls(english, languages)

    def in_language(self, code: str) -> "Lines":
        return Lines(self.languages.get(code) or self.languages.get(ENGLISH, self.variants), self.languages)

    def is_translated(self, key: str, code: str) -> bool:
        return self.in_language(code).variants[key] != self.in_language(ENGLISH).variants[key]

    def wording(self, english: str) -> str:
        """A flow's wording, in this language if it has been translated."""
        return self.variants.get(WORDING_PREFIX + " ".join(english.split()), (english,))[0]

    def say(self, key: str, turn: int = 0, /, **values: object) -> str:
        """The line with its $placeholders filled. Where it has several wordings, `turn` rotates through them."""
        wordings = self.variants[key]
        wording = wordings[turn % len(wordings)]
        return Template(wording).safe_substitute(values) if "$" in wording else wording

    def counted(self, key: str, number: int) -> str:
        """The `one` or the `many` of a line that has both."""
        return self.say(f"{key}.{'one' if number == 1 else 'many'}", number=f"{number:,}")


def parse_lines(path: str, text: str) -> dict[str, tuple[str, ...]]:
    """`flows/lines/budget.yaml` with a key `spent` gives `budget.spent`."""
    group = path.rsplit("/", 1)[-1].removesuffix(".yaml")
    document = load_yaml(path, text)
    return {} if document is None else dict(_flatten(path, group, document))


def fault_in(key: str, wordings: Sequence[str], packaged: Mapping[str, tuple[str, ...]]) -> str | None:
    """Why these wordings cannot stand in for the packaged line, if they cannot."""
    if key not in packaged:
        near = get_close_matches(key, packaged, n=1, cutoff=0.8)
        return f"there is no line {key}" + (f"; did you mean {near[0]}?" if near else ".")
    theirs = [set(Template(wording).get_identifiers()) for wording in packaged[key]]
    known, kept = set[str]().union(*theirs), KEPT_PLACEHOLDERS.intersection(*theirs)
    for wording in wordings:
        used = set(Template(wording).get_identifiers())
        if unknown := sorted(used - known):
            offered = ", ".join(f"${name}" for name in sorted(known)) or "none"
            return f"{key} has no ${unknown[0]} (it has {offered}). Write $$ for a dollar sign."
        if dropped := sorted(kept - used):
            return f"{key} must keep ${dropped[0]} in every wording."
    return None


def _flatten(path: str, key: str, node: object) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _flatten(path, f"{key}.{name}", child)
        return
    wordings = node if isinstance(node, list) else [node]
    if not wordings or not all(isinstance(wording, str) and wording.strip() for wording in wordings):
        raise ReleaseError(f"{path}: {key} must be a text or a list of texts.")
    yield key, tuple(str(wording).strip() for wording in wordings)


@dataclass
class _Open:
    """A list or mapping that has begun and not yet ended."""

    anchor: str | None
    values_before: int
    is_mapping: bool
    children: int = 0
    keys: set[str] = field(default_factory=set)


def _check_shape(text: str) -> None:
    """Refuses what would load as something else than it says (a repeated key), or take for ever to."""
    nested: list[_Open] = []
    sizes: dict[str | None, int] = {}
    values = 0
    for event in yaml.parse(text, Loader=_LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            ended = nested.pop()
            sizes[ended.anchor] = values - ended.values_before
        elif isinstance(event, yaml.NodeEvent):
            if nested:
                _note_child(nested[-1], event)
            if isinstance(event, yaml.CollectionStartEvent):
                nested.append(_Open(event.anchor, values, isinstance(event, yaml.MappingStartEvent)))
            if isinstance(event, yaml.AliasEvent) and any(each.anchor == event.anchor for each in nested):
                raise ValueError(f"*{event.anchor} is used inside itself")
            values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(nested) > DEEPEST_YAML or values > MOST_YAML_VALUES:
            raise ValueError(f"it is nested more than {DEEPEST_YAML} deep or holds over {MOST_YAML_VALUES:,} values")


def _note_child(parent: _Open, event: yaml.NodeEvent) -> None:
    if parent.is_mapping and parent.children % 2 == 0 and isinstance(event, yaml.ScalarEvent):
        if event.value in parent.keys:
            line = event.start_mark.line + 1 if event.start_mark else "?"
            raise ValueError(f"{event.value} appears a second time on line {line}")
        parent.keys.add(event.value)
    parent.children += 1
