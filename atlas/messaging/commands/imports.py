"""/imports: the list of a trader's files, and undoing one."""

from collections.abc import Sequence

from atlas.coach.reports.statement_summary import period
from atlas.coach.rules.watch import watch_rules
from atlas.domain.messages import CoachMessage
from atlas.domain.trading.statement_imports import Import
from atlas.messaging.attachments.file_answers import FileChoice, tapped_answer
from atlas.messaging.attachments.file_questions import button
from atlas.messaging.commands.request import IntakeRequest, Reply
from atlas.shared.lines import Lines
from atlas.tenants.records.attachments import QUESTIONS, Attachments
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction

# Well within the length of a Telegram message and its hundred buttons.
IMPORTS_ON_A_PAGE = 30


async def imports(request: IntakeRequest) -> Reply:
    said = request.said
    if choice := FileChoice.of(said.choice):
        return lambda tx: [_tapped(tx, choice, request)]
    return lambda tx: _typed_command(tx, said.argument.lower(), request)


def _typed_command(tx: TenantTransaction, argument: str, request: IntakeRequest) -> list[CoachMessage]:
    latest, lines = Trades(tx.scope).imports(), request.lines
    if latest and argument == "undo":
        return [_undo(tx, latest[0].id, request)]
    # A question that the talk has moved past is put again.
    attachments = Attachments(tx.scope)
    waiting = [each.message_id for each in attachments.all() if each.awaits in QUESTIONS]
    question = attachments.details(waiting[0]).question if waiting else None
    return list(filter(None, [_listing(latest, lines) if latest or not question else None, question]))


def _tapped(tx: TenantTransaction, choice: FileChoice, request: IntakeRequest) -> CoachMessage:
    lines = request.lines
    if choice.action == "undo":
        return _undo(tx, choice.number, request)
    if choice.action == "older":
        return _listing(Trades(tx.scope).imports(), lines, choice.number)
    return tapped_answer(tx, choice, lines)


def _undo(tx: TenantTransaction, import_id: int, request: IntakeRequest) -> CoachMessage:
    trades, lines = Trades(tx.scope), request.lines
    undone = trades.undo(import_id)
    if undone is None:
        return CoachMessage(text=lines.say("statements.undone_before"))
    # A turn that is under way may have been shown its summary.
    tx.status.supersede_turns()
    watch_rules(tx, lines, request.services.clock.now(), request.channel)
    overview = undone.overview
    text = lines.say("statements.undone", broker=overview.broker, period=period(overview, lines))
    if {each.import_id for each in undone.replaces} & {each.id for each in trades.imports()}:
        text = f"{text} {lines.say('statements.replaced_return')}"
    elif any(each.overview.broker == overview.broker for each in trades.imports()):
        text = f"{text} {lines.say('statements.others_stay')}"
    return CoachMessage(text=text)


def _listing(held: Sequence[Import], lines: Lines, start: int = 0) -> CoachMessage:
    rows, buttons, end = [], [], start + IMPORTS_ON_A_PAGE
    for number, each in enumerate(held[start:end], start + 1):
        overview = each.overview
        what = {"trades": lines.counted("counts.trades", overview.trades), "period": period(overview, lines)}
        rows.append(lines.say("statements.list.row", number=number, broker=overview.broker, **what))
        label = lines.say("statements.button.undo_number", number=number)
        buttons.append(button(lines, "undo", each.id, label=label))
    if not rows:
        return CoachMessage(text=lines.say("statements.list.empty"))
    if len(held) > end:
        rows.append(lines.say("statements.list.more", count=f"{len(held) - end:,}"))
        buttons.append(button(lines, "older", end))
    return CoachMessage(text="\n".join([lines.say("statements.list.heading"), *rows]), buttons=tuple(buttons))
