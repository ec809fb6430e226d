"""What Atlas asks about a file before it imports it. A button's choice is the command that answers."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from atlas.coach.reports.statement_summary import read_back
from atlas.domain.messages import Button, CoachMessage
from atlas.domain.trading.statement_imports import FileClock, Overview, ReadFile
from atlas.domain.user_md.profile import Profile
from atlas.insight.wording import clip
from atlas.shared.lines import Lines
from atlas.statements.cells.dates import DateOrder
from atlas.statements.questions import Beginning, ColumnsQuestion, FileColumn

COMMAND = "/imports"
# Midnight on most forex servers is 17:00 in New York, all the year round.
FOREX_SERVER = FileClock(zone="America/New_York", minutes_ahead=7 * 60)
_ON_A_FOREX_SERVER = ("mt4", "mt5", "ctrader")
_DAYS_OFFERED = 4
# Telegram takes a hundred buttons.
_MOST_CHOICES = 90
_LONGEST_CELL = 28
_COLUMNS_SHOWN = 8
# What may be an account's number stays out of the conversation.
_LONG_NUMBER = re.compile(r"(?<![\d.,])(\d\d)\d{4,}(?![.,]?\d)")


def button(lines: Lines, action: str, number: int, *values: object, label: str | None = None) -> Button:
    choice = " ".join(map(str, (COMMAND, action, number, *values)))
    return Button(label=label or lines.say(f"statements.button.{action}"), choice=choice)


def is_undo(offered: Button) -> bool:
    return offered.choice.startswith(f"{COMMAND} undo ")


def zone_question(lines: Lines, message_id: int, overview: Overview, profile: Profile | None) -> CoachMessage:
    clocks = [FileClock(zone=zone.key) for zone in (profile.zone, profile.session_zone)] if profile else []
    labels = {clock: str(clock) for clock in [*clocks, FileClock()]}
    if overview.format.startswith(_ON_A_FOREX_SERVER):
        labels = {FOREX_SERVER: lines.say("statements.button.server"), **labels}
    buttons = [
        button(lines, "zone", message_id, clock.zone, clock.minutes_ahead, label=label)
        for clock, label in labels.items()
    ]
    last = overview.last_close
    example = f"{last:%H:%M} on {last.day} {last:%B}" if last else ""
    return _question(lines, message_id, "zone", buttons, broker=overview.broker, example=example)


def dates_question(lines: Lines, message_id: int, example: str) -> CoachMessage:
    buttons = [_worded(lines, "dates", message_id, order) for order in DateOrder]
    return _question(lines, message_id, "dates", buttons, example=example)


def day_question(lines: Lines, message_id: int, today: date) -> CoachMessage:
    days = [today - timedelta(days=back) for back in range(_DAYS_OFFERED)]
    names = [lines.say("statements.button.today"), lines.say("statements.button.yesterday")]
    names += [f"{day:%A}" for day in days[len(names) :]]
    buttons = [button(lines, "day", message_id, day, label=name) for day, name in zip(days, names, strict=True)]
    return _question(lines, message_id, "day", buttons)


def beginning_question(lines: Lines, message_id: int, instruments: str) -> CoachMessage:
    buttons = [_worded(lines, "began", message_id, began) for began in Beginning]
    return _question(lines, message_id, "began", buttons, instruments=instruments)


def columns_question(lines: Lines, message_id: int, asked: ColumnsQuestion, *, is_first: bool) -> CoachMessage:
    places = {column.name: place for place, column in enumerate(asked.columns)}
    buttons = []
    for choice in asked.choices[:_MOST_CHOICES]:
        label = _cell(choice.column) if asked.wanted else lines.say(f"statements.role.{choice.role}")
        buttons.append(button(lines, "column", message_id, choice.role, places[choice.column], label=label))
    if asked.wanted:
        offered = (asked.columns[places[choice.column]] for choice in asked.choices[:_COLUMNS_SHOWN])
        listed = (lines.say("statements.ask.column_row", **_described(column)) for column in offered)
        what = lines.say(f"statements.role.{asked.wanted}").lower()
        question = _question(lines, message_id, "which_column", buttons, what=what, columns="\n".join(listed))
    else:
        described = _described(asked.columns[places[asked.about or ""]])
        question = _question(lines, message_id, "what_column", buttons, **described)
    opening = f"{lines.say('statements.ask.new_layout')}\n\n" if is_first else ""
    return question.model_copy(update={"text": opening + question.text})


def read_back_question(lines: Lines, message_id: int, file: ReadFile) -> CoachMessage:
    buttons = [button(lines, action, message_id) for action in ("right", "again")]
    whole = {"count": lines.counted("counts.trades", file.overview.trades), "net": file.overview.net}
    return _question(lines, message_id, "read_back", buttons, trades="\n".join(read_back(file, lines)), **whole)


def unfit_columns_question(lines: Lines, message_id: int, cause: str) -> CoachMessage:
    return _question(lines, message_id, "unfit_columns", [button(lines, "again", message_id)], cause=cause)


def correction_question(lines: Lines, message_id: int) -> CoachMessage:
    buttons = [button(lines, action, message_id) for action in ("replace", "both")]
    return _question(lines, message_id, "correction", buttons)


def _question(lines: Lines, message_id: int, name: str, buttons: Sequence[Button], /, **values: object) -> CoachMessage:
    text = lines.say(f"statements.ask.{name}", **values)
    return CoachMessage(text=text, buttons=(*buttons, button(lines, "skip", message_id)))


def _worded(lines: Lines, action: str, message_id: int, answer: str) -> Button:
    return button(lines, action, message_id, answer, label=lines.say(f"statements.button.{answer}"))


def _described(column: FileColumn) -> dict[str, str]:
    return {"column": _cell(column.name), "cells": " · ".join(map(_cell, column.samples))}


def _cell(text: str) -> str:
    return clip(_LONG_NUMBER.sub(r"\1…", text), _LONGEST_CELL)
