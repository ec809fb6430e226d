"""`atlas subscription`: free seats, endings and returns, and the sign-up page."""

from pathlib import Path
from typing import Annotated

import typer

from atlas.cli.arguments import TenantId
from atlas.cli.output import JsonFlag, console, print_fields, print_json
from atlas.cli.startup import operator, platform_here
from atlas.domain.errors import AtlasError

app = typer.Typer(help="Free seats, endings and returns, and the sign-up page.", no_args_is_help=True)


@app.command()
def show(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """Show a trader's subscription and its next deadline."""
    from atlas.ops.actions.seats import seat_of

    with platform_here() as platform:
        seat = seat_of(platform.billing_queues.of(platform.fleet.status(tenant_id).id))
    (print_json if as_json else print_fields)(seat)


@app.command()
def email(
    tenant_id: TenantId,
    address: Annotated[str, typer.Argument(help="Their email address, or `none`.")],
    as_json: JsonFlag = False,
) -> None:
    """Set the address that sign-in links go to, in place of the one that they paid with."""
    given = None if address.lower() == "none" else address
    with platform_here() as platform:
        platform.seats.set_email(tenant_id, given, by=operator())
    if as_json:
        print_json({"id": tenant_id, "email": given})
    else:
        console.print(f"Sign-in links for {tenant_id} now go to {given or 'nobody'}.")
        console.print(f"If the earlier address was somebody else's, run `atlas tenant relink {tenant_id}` too.")


@app.command()
def grant(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """Make a trader's seat free. Any Stripe subscription is cancelled, and an archived trader comes back."""
    with platform_here() as platform:
        state = platform.seats.grant(tenant_id, by=operator())
    _print_state(tenant_id, state, "Their seat is free, and any Stripe subscription is being cancelled.", as_json)


@app.command()
def end(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """End a subscription now: the archive, and the wipe after 30 days."""
    with platform_here() as platform:
        state = platform.seats.end(tenant_id, by=operator())
    _print_state(tenant_id, state, "Their record is kept for 30 days; `atlas subscription restore` undoes it.", as_json)


@app.command()
def restore(tenant_id: TenantId, as_json: JsonFlag = False) -> None:
    """Bring an archived trader back, with everything remembered."""
    with platform_here() as platform:
        state = platform.seats.restore(tenant_id, by=operator())
    _print_state(tenant_id, state, "Their seat is free until Stripe shows a payment.", as_json)


@app.command()
def merge(
    new_id: Annotated[str, typer.Argument(metavar="NEW", help="The seat that they bought afresh.")],
    old_id: Annotated[str, typer.Argument(metavar="OLD", help="The record that they already had.")],
    as_json: JsonFlag = False,
) -> None:
    """Move a second seat's subscription to a trader's old record. The seat is wiped if unused, and otherwise ends."""
    with platform_here() as platform:
        state = platform.seats.merge(new_id, old_id, by=operator())
    _print_state(old_id, state, f"It now has the subscription of {new_id}.", as_json)


@app.command()
def confirm_cancelled(
    stripe_id: Annotated[str, typer.Argument(metavar="SUBSCRIPTION", help="Its id at Stripe, as the alert gives it.")],
    as_json: JsonFlag = False,
) -> None:
    """Stop trying to cancel a subscription, once you have seen at Stripe that it charges nobody."""
    with platform_here() as platform:
        tenant_id = platform.seats.confirm_cancelled(stripe_id, by=operator())
    if as_json:
        print_json({"id": tenant_id, "cancelled": stripe_id})
    else:
        console.print(f"Atlas now takes {stripe_id} as cancelled.")


@app.command()
def archive(
    tenant_id: TenantId, file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: JsonFlag = False
) -> None:
    """Decrypt the archive that was made when a trader left, into a new zip file."""
    from atlas.services.storage.blobs import write_private
    from atlas.tenants.fleet.audit_log import Action, AuditEntry, record

    with platform_here() as platform:
        if not write_private(file, platform.archives.open(platform.tenant(tenant_id).id), replace=False):
            raise AtlasError(f"{file} exists. Give a new name, so that nothing is overwritten.")
        record(platform.fleet, AuditEntry(platform.clock.now(), operator(), Action.EXPORTED, "archive"), tenant_id)
    if as_json:
        print_json({"id": tenant_id, "file": file})
    else:
        console.print(f"Wrote {file}. It is not encrypted, so keep it private.")


@app.command()
def signup(as_json: JsonFlag = False) -> None:
    """Say where the sign-up page is, and what keeps checkout closed."""
    from atlas.billing.signup.checkout import why_closed
    from atlas.runtime.roles import refuse_if_held_elsewhere
    from atlas.shared.legal_texts import load_legal

    with platform_here() as platform:
        refuse_if_held_elsewhere(platform.settings, "ATLAS_STRIPE_WEBHOOK_SECRET")
        settings, reason = platform.settings, why_closed(platform.settings)
        legal = load_legal(settings.legal_folder, settings.business_name)
        fields = {
            "page": f"{platform.public_url}/signup",
            "open": reason is None,
            "closed_because": reason,
            "founding_seats_taken": platform.billing_queues.founding_members(),
            "terms_version": legal.version,
            "terms_need_a_lawyer": legal.has_drafts,
        }
    (print_json if as_json else print_fields)(fields)


@app.command()
def legal(folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: JsonFlag = False) -> None:
    """Copy the five legal templates into a folder, for you and your lawyer to edit. Existing files are kept."""
    from atlas.shared.legal_texts import DRAFT_MARK, NAMES, PACKAGED

    folder.mkdir(parents=True, exist_ok=True)
    new = [f"{name}.md" for name in NAMES if not (folder / f"{name}.md").exists()]
    for name in new:
        (folder / name).write_bytes((PACKAGED / name).read_bytes())
    if as_json:
        print_json({"folder": folder, "written": new})
    else:
        console.print(f"Wrote {len(new)} files to {folder}. Point ATLAS_LEGAL_FOLDER at it.")
        console.print(f"Take the {DRAFT_MARK} line off each text once a lawyer has passed it.")


def _print_state(tenant_id: str, state: str, meaning: str, as_json: bool) -> None:
    if as_json:
        print_json({"id": tenant_id, "state": state})
    else:
        console.print(f"{tenant_id} is {state}. {meaning}")
