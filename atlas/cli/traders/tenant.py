"""`atlas tenant`: add traders, see where they stand, and take their record out."""

from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.arguments import StripeSubscription, TelegramChat, TenantId
from atlas.cli.output import JsonFlag, console, print_fields, print_json, print_table
from atlas.cli.startup import operator, platform_here, read_user_md
from atlas.domain.errors import AtlasError

if TYPE_CHECKING:
    from atlas.ops.views.trader_summary import ExplainedDecision
    from atlas.ops.views.turn_timings import TurnTimings
    from atlas.runtime.platform import Platform
    from atlas.tenants.registry import Invitation

app = typer.Typer(help="Add traders and see where they stand.", no_args_is_help=True)

MOST_FOUND = 500

Name = Annotated[str, typer.Argument(help="What to call the trader.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead. There is no other confirmation.")]
ProfileFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Their USER.md. With it, onboarding is done.")]


@app.command()
def add(
    name: Name,
    profile: ProfileFile = None,
    telegram_chat: TelegramChat = None,
    stripe_subscription: StripeSubscription = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a trader. With a profile, coaching starts at once."""
    user_md = read_user_md(profile) if profile else None
    with platform_here() as platform:
        invitation = platform.seats.add(
            name, by=operator(), user_md=user_md, telegram_chat=telegram_chat, stripe_subscription=stripe_subscription
        )
        _print_invitation(platform, invitation, as_json)


@app.command()
def invite(name: Name, profile: ProfileFile = None, as_json: JsonFlag = False) -> None:
    """Invite a trader. Coaching starts when they use the code or open the link."""
    user_md = read_user_md(profile) if profile else None
    with platform_here() as platform:
        invitation = platform.seats.invite(name, by=operator(), user_md=user_md)
        _print_invitation(platform, invitation, as_json)


@app.command()
def relink(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """Give a trader a new code and link. Every earlier link stops working, and their Telegram chat is cut off."""
    with platform_here() as platform:
        had_chat = platform.fleet.status(tenant_id).on_telegram
        invitation = platform.seats.relink(tenant_id, by=operator())
        _print_invitation(platform, invitation, as_json)
    if had_chat and not as_json:
        console.print("Their Telegram chat is cut off. Atlas writes there again once they send the new code.")


@app.command()
def feed(
    tenant_id: TenantId,
    replace: Annotated[bool, typer.Option("--replace", help="End the present address, and give a new one.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Give the address to which a trader's live fills are posted."""
    from atlas.tenants.feeds.address import feed_token, feed_url
    from atlas.tenants.fleet.audit_log import Action, AuditEntry, note

    with platform_here() as platform, platform.tenant(tenant_id).writing() as tx:
        url = feed_url(platform.public_url, feed_token(platform.registry, tx, replace=replace))
        action = Action.FEED_REPLACED if replace else Action.FEED_SHOWN
        note(tx.scope, AuditEntry(platform.clock.now(), operator(), action))
    if as_json:
        print_json({"id": tenant_id, "url": url})
        return
    print_fields({"id": tenant_id, "url": url})
    console.print("\nWhoever has it can add fills to their record, and can read nothing.")


@app.command("list")
def list_all(as_json: JsonFlag = False) -> None:
    """List every trader."""
    from atlas.ops.views.trader_summary import summary_of

    with platform_here() as platform:
        summaries = [summary_of(platform.registry, status) for status in platform.fleet.statuses()]
    if as_json:
        print_json(summaries)
    elif summaries:
        print_table(list(summaries[0]), (list(summary.values()) for summary in summaries))
    else:
        console.print("No traders yet. Add one with `atlas tenant add` or `atlas tenant invite`.")


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="A name, an email address, the start of an id, or a Stripe id.")],
    as_json: JsonFlag = False,
) -> None:
    """Find a trader."""
    from atlas.ops.views.trader_list import TraderFilter, traders_after
    from atlas.runtime.roles import held_elsewhere

    if not text.strip():
        raise AtlasError("Give a name, an email address, the start of an id, or a Stripe id.")
    with platform_here() as platform:
        search, now = TraderFilter(text), platform.clock.now()
        found = traders_after(platform.fleet, platform.registry, search, now, None, MOST_FOUND + 1, platform.stripe)
    rows = [{"id": each.status.id, "name": each.name, "state": each.status.state} for each in found[:MOST_FOUND]]
    if as_json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        console.print("Nobody matches.")
    if not found and "@" in text and (advice := held_elsewhere(platform.settings, "ATLAS_STRIPE_API_KEY")):
        typer.echo(f"atlas: Stripe was not asked for that address. {advice}", err=True)
    if len(found) > MOST_FOUND:
        typer.echo(f"atlas: More than {MOST_FOUND} match, and only those are shown. Give more of the name.", err=True)


@app.command("send-link")
def send_link(
    tenant_id: TenantId,
    address: Annotated[str | None, typer.Option(help="Their address on record, if Stripe has another.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Email a sign-in link to the trader's own address. You never see it."""
    from atlas.runtime.roles import refuse_if_held_elsewhere
    from atlas.runtime.wiring.mail import build_lost_links

    with platform_here() as platform:
        refuse_if_held_elsewhere(platform.settings, "ATLAS_SMTP_URL")
        build_lost_links(platform, platform.public_url).send(tenant_id, address, by=operator())
    if as_json:
        print_json({"id": tenant_id, "sent": True})
    else:
        console.print("A sign-in link is on its way to their own address.")


@app.command()
def show(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """Show where one trader stands. Nothing that they said is shown."""
    from atlas.ops.views.trader_summary import details_of

    with platform_here() as platform:
        details = details_of(platform.registry, platform.fleet, tenant_id, platform.clock.now())
    (print_json if as_json else print_fields)(details)


@app.command()
def why(
    tenant_id: TenantId,
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Only this many of their latest days.")] = None,
    turns: Annotated[bool, typer.Option("--turns", help="Only their turns, and what still waits.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what was sent or stood down at each wake-up and why, how long their turns took, and what still waits."""
    from atlas.ops.views.trader_summary import explain
    from atlas.ops.views.turn_timings import turn_timings
    from atlas.tenants.fleet.retention import pruned_before
    from atlas.tenants.keys.keyring import Wiped

    wake_ups, profile, since = [], None, None
    with platform_here() as platform:
        with suppress(Wiped), platform.tenant(tenant_id).reading() as tx:
            today, profile = tx.status.day, tx.documents.profile
            since = today - timedelta(days=days - 1) if today and days else None
            wake_ups = [explain(wake_up, profile) for wake_up in tx.wakeups.since(since or date.min)]
        timings = turn_timings(platform.fleet, tenant_id, profile.zone if profile else UTC, since)
        with platform.fleet.reading() as connection:
            cutoff = pruned_before(connection)
    if as_json:
        print_json(asdict(timings) if turns else wake_ups)
        return
    if not turns:
        _print_wake_ups(wake_ups)
        console.print()
    _print_turns(timings)
    if cutoff and (since is None or since <= cutoff.date()):
        console.print(f"What happened before {cutoff:%d %b %Y} has been pruned.")


def _print_turns(timings: "TurnTimings") -> None:
    rows = [
        (
            f"{turn.at:%d %b %H:%M}",
            turn.flow,
            turn.summary,
            turn.attempt,
            *(None if seconds is None else f"{seconds:.1f} s" for seconds in turn.seconds),
        )
        for turn in timings.turns
    ]
    if rows:
        print_table(["their time", "turn", "outcome", "try", "waited", "model", "total", "send"], rows)
    else:
        console.print("No turn is on record for this trader.")
    for sentence in timings.still_waiting:
        console.print(sentence)


def _print_wake_ups(wake_ups: list["ExplainedDecision"]) -> None:
    if wake_ups:
        rows = (
            (f"{w['at']:%a %d %b %H:%M}", w["touchpoint"], "sent" if w["sent"] else "no", w["explanation"])
            for w in wake_ups
        )
        print_table(["their time", "touchpoint", "sent", "why"], rows)
    else:
        console.print("No wake-up is on record for this trader.")


@app.command()
def export(
    tenant_id: TenantId, folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: JsonFlag = False
) -> None:
    """Write a trader's workspace and whole conversation to a new folder, decrypted."""
    from atlas.memory.erasure.eraser import finish_erasure
    from atlas.tenants.fleet.audit_log import Action, AuditEntry, record
    from atlas.tenants.leaving.export import exported_files, write_export

    with platform_here() as platform:
        release = platform.releases.current()
        finish_erasure(tenant := platform.tenant(tenant_id))
        with tenant.reading() as tx:
            files = exported_files(tx, release, tx.status.day or platform.clock.now().date())
        write_export(folder, files, release)
        record(platform.fleet, AuditEntry(platform.clock.now(), operator(), Action.EXPORTED), tenant_id)
    if as_json:
        print_json({"id": tenant_id, "folder": folder, "files": len(files)})
    else:
        console.print(f"Wrote {len(files)} files to {folder}. They are not encrypted, so keep them private.")


@app.command()
def release(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """End a trader's safety hold, or lift the stop on someone who was taken to be under 18."""
    from atlas.ops.views.outcomes import SENTENCES, after_release

    with platform_here() as platform:
        was_stopped = platform.interventions.release_hold(tenant_id, by=operator())
        outcome = after_release(platform.registry, platform.fleet.status(tenant_id))
    if as_json:
        print_json({"id": tenant_id, "released": was_stopped})
    else:
        console.print(SENTENCES[outcome] if was_stopped else "This trader was not on hold.")


@app.command()
def wipe(tenant_id: TenantId, yes: Yes = False, as_json: JsonFlag = False) -> None:
    """Erase a trader for good: their key, records and archive. Their subscription is cancelled."""
    from atlas.billing.follow_ups import FollowUps
    from atlas.ops.pager import wipe_warning
    from atlas.tenants.fleet.audit_log import latest
    from atlas.tenants.leaving.wipe import CANCEL_BY_HAND

    with platform_here() as platform:
        platform.fleet.status(tenant_id)
        if warning := wipe_warning(platform.fleet, tenant_id):
            typer.echo(f"atlas: {warning}", err=True)
        if not yes:
            raise AtlasError(f"This erases {tenant_id} for good, backups included. Add --yes to go ahead.")
        state, queues = platform.seats.wipe(tenant_id, by=operator()), platform.billing_queues
        unfinished = platform.wiper.why_unfinished(tenant_id)
        held = queues.of(tenant_id)
        cancelled = FollowUps(queues, platform.wiper, platform.stripe, platform.clock).cancel_at_stripe(held)
        by_hand = any(CANCEL_BY_HAND in each.deed.detail for each in latest(platform.fleet, 5, tenant_id))
    if by_hand:
        typer.echo(f"atlas: Their key did not open, so their Stripe ids could not be read: {CANCEL_BY_HAND}.", err=True)
    if unfinished:
        raise AtlasError(
            f"The wipe of {tenant_id} is unfinished: their records are erased, but a store has not confirmed that its "
            f"copies are. {unfinished} Then the running Atlas finishes the wipe, or this command does."
        )
    pending = [] if held.subscription.chores_due is None else ["workflow histories"]
    pending += [] if cancelled else ["the Stripe subscription"]
    if as_json:
        print_json({"id": tenant_id, "state": state, "pending": pending})
        return
    console.print(f"Wiped {tenant_id}. Their key and records are gone.")
    if pending:
        console.print(f"Left for the running Atlas, or its next start: {' and '.join(pending)}.")


def _print_invitation(platform: "Platform", invitation: "Invitation", as_json: bool) -> None:
    from atlas.messaging.channels.web_links import chat_link

    link = chat_link(platform.public_url, invitation.web_token)
    has_chat = platform.fleet.status(invitation.tenant_id).on_telegram
    to_bot = None if has_chat else platform.registry.telegram_link(invitation)
    if as_json:
        print_json({"id": invitation.tenant_id, "code": invitation.code, "web_link": link, "telegram_link": to_bot})
        return
    telegram = "linked already" if has_chat else f"/start {invitation.code}"
    ways = {"web chat": link, "in Telegram": telegram} | ({"their bot": to_bot} if to_bot else {})
    print_fields({"id": invitation.tenant_id, **ways})
    console.print("\nThe link opens their whole conversation, so send it to them alone. It is not shown again.")
