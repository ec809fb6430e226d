"""The manual names everything that is public, and points at nothing that is not there."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from atlas.cli.main import app
from atlas.coach.commands.menu import menu
from atlas.insight.record.record import RECORD_VERSION
from atlas.ops.backups import backups
from atlas.settings import PREFIX, Settings
from atlas.shared.release import build_release
from atlas.tenants.db.database import revisions
from atlas.tenants.leaving import export

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = {page: page.read_text() for page in [README, *sorted(ROOT.glob("docs/**/*.md"))]}
# The changelog names what is gone, so only its links are checked.
LINKED = PAGES | {ROOT / "CHANGELOG.md": (ROOT / "CHANGELOG.md").read_text()}
SETTINGS = {field.validation_alias or PREFIX + name.upper() for name, field in Settings.model_fields.items()}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def commands(command, name="atlas"):
    """Each command's full name, with its options."""
    if hasattr(command, "commands"):
        return {k: v for word, each in command.commands.items() for k, v in commands(each, f"{name} {word}").items()}
    return {name: {"--help", *(option for each in command.params for option in each.opts + each.secondary_opts)}}


COMMANDS = commands(get_command(app))


def prose(page):
    return FENCED.sub("", LINKED[page])


def code(page):
    """Every line of a shell example, and every span of code in the text."""
    blocks = [block for language, block in FENCED.findall(PAGES[page]) if language in ("sh", "console")]
    lines = [line.partition(" # ")[0] for block in blocks for line in block.splitlines()]
    return lines + [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))


def leads_somewhere(folder, link):
    path, _, anchor = link.partition("#")
    target = (folder / path).resolve()
    if not anchor or target not in LINKED:
        return target.exists() and not anchor
    headings = re.findall(r"^#+ (.+)", prose(target), re.M)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def is_a_command(shown):
    name = next((name for name in COMMANDS if f"{shown} ".startswith(f"{name} ")), None)
    return name is not None and set(re.findall(r"--[\w-]+", shown)) <= COMMANDS[name]


def test_every_setting_is_listed():
    assert [name for name in sorted(SETTINGS) if f"`{name}`" not in PAGES[ROOT / "docs/settings.md"]] == []


def test_every_command_is_listed():
    assert [name for name in COMMANDS if f"`{name}" not in PAGES[ROOT / "docs/reference/commands.md"]] == []
    guide = PAGES[ROOT / "docs/traders-guide.md"]
    assert [name for name, _ in menu(build_release({}).lines) if f"`/{name}`" not in guide] == []


def test_the_stored_formats_versions_are_the_current_ones():
    page = PAGES[ROOT / "docs/reference/compatibility.md"]
    stated = dict(re.findall(r"^\| ([^|,]+)[^|]* \| `?(\d+)`? \|", page, re.M))
    current = {
        "database schema": revisions()[-1],
        "a trader's snapshot": str(RECORD_VERSION),
        "backup": str(backups.FORMAT),
        "export": str(export.FORMAT),
    }
    assert {name: stated[name] for name in current} == current


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {ROOT / link for link in links(README)} == {README}


@pytest.mark.parametrize("page", LINKED, ids=lambda page: page.stem)
def test_every_link_and_anchor_leads_somewhere(page):
    whole = [page.name + link if link.startswith("#") else link for link in links(page)]
    assert [link for link in whole if not leads_somewhere(page.parent, link)] == []


@every_page
def test_every_command_option_and_setting_that_is_shown_exists(page):
    shown = "\n".join(code(page))
    calls = re.findall(r"(?:^|\$ |bin/|-- |[&|] )(atlas [a-z][^&|;>\n]*)", shown, re.M)
    assert [call for call in calls if not is_a_command(call)] == []
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.M)
    assert [target for target in re.findall(r"\bmake (\w+)", shown) if target not in targets] == []
    assert set(re.findall(r"\b(?:ATLAS|ANTHROPIC)_[A-Z_]*[A-Z]\b", PAGES[page])) <= SETTINGS


@every_page
def test_every_file_and_benchmark_that_is_named_exists(page):
    shown = "\n".join(code(page))
    paths = re.findall(r"(?:^| )((?:atlas|benchmarks|helm|tests)/[\w./*-]*)", shown, re.M)
    paths += [f"benchmarks/{name}*" for name in re.findall(r"-m benchmarks\.(\w+)", shown)]
    assert [path for path in paths if not any(ROOT.glob(path))] == []


def test_every_page_that_the_code_names_exists():
    folders = ("atlas", "benchmarks", "helm")
    files = [
        file for folder in folders for kind in ("py", "yaml", "json") for file in ROOT.glob(f"{folder}/**/*.{kind}")
    ]
    named = {link for file in files for link in re.findall(r"docs/[\w/-]+\.md(?:#\w+)?", file.read_text())}
    assert "docs/production.md#kubernetes" in named
    assert [link for link in named if not leads_somewhere(ROOT, link)] == []


@pytest.mark.parametrize("page", ["architecture.md", "extending.md"])
def test_every_source_file_that_a_guide_names_is_there(page):
    named = set(re.findall(r"`((?:\w+/)+\w+\.py)`", (ROOT / "docs" / page).read_text(encoding="utf-8")))
    missing = {path for path in named if not (ROOT / path).exists() and not (ROOT / "atlas" / path).exists()}
    assert named
    # The example that the reader is told to write.
    assert missing <= {"atlas/coach/commands/zone.py"}
