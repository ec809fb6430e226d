"""How the model is doing, as the turns and the alerts show it. Alfred holds no API key and makes no call."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from atlas.coach.turn.events import EventKind
from atlas.domain.messages import Voice
from atlas.domain.operating.rejection import Rejection
from atlas.domain.status import AlertKind
from atlas.ops.alfred.findings import HealthCheck, Sighting
from atlas.tenants.db.scope import Condition, Row
from atlas.tenants.db.tables.core import alerts, turns
from atlas.tenants.fleet.handle import Fleet

LATELY = timedelta(minutes=30)
FAILED_TURNS = 3
# One kind of request may be refused while the others succeed. That should be one alert, not one for each refusal.
CALM = timedelta(minutes=5)
OUTAGES = ("no_answer", "model_busy", "breaker_open")


def check_model(fleet: Fleet, now: datetime) -> list[Sighting]:
    alert = _rejection(fleet)
    why = next((cause.meaning for cause in Rejection if alert and cause == alert.cause), "")
    sightings = [Sighting(HealthCheck.MODEL_REJECTED, detail=why)] if alert else []
    with fleet.reading() as connection:
        answered = _last_turn(connection, now - LATELY, turns.c.voice == Voice.MODEL)
        since_then = sa.select(sa.func.count()).where(turns.c.at.between(now - LATELY, now), _fell_back(*OUTAGES))
        failed = connection.scalar(since_then.where(turns.c.at > answered) if answered else since_then) or 0
    if failed >= FAILED_TURNS:
        sightings.append(Sighting(HealthCheck.MODEL_FAILING, detail=f"{failed} turns in a row got no answer."))
    return sightings


def clear_rejection(fleet: Fleet, now: datetime) -> bool:
    """Closes the alert once the model has written a turn since it last refused one."""
    if (alert := _rejection(fleet)) is None:
        return False
    with fleet.reading() as connection:
        refused = _last_turn(connection, alert.raised_at, _fell_back("rejected")) or alert.raised_at
        answered = _last_turn(connection, refused, turns.c.voice == Voice.MODEL)
    return answered is not None and answered > refused and now - refused >= CALM and fleet.acknowledge(alert.id, now)


def _rejection(fleet: Fleet) -> Row | None:
    """The newest open alert. There is one for each cause."""
    is_open = alerts.c.kind == AlertKind.MODEL_REJECTED, alerts.c.acknowledged_at.is_(None)
    with fleet.reading() as connection:
        return connection.execute(sa.select(alerts).where(*is_open).order_by(alerts.c.raised_at.desc())).first()


def _fell_back(*causes: str) -> Condition:
    return sa.or_(*(turns.c.events.contains(f"{EventKind.FALLBACK}:{cause}") for cause in causes))


def _last_turn(connection: sa.Connection, since: datetime, kind: Condition) -> datetime | None:
    at: datetime | None = connection.scalar(
        sa.select(turns.c.at).where(turns.c.at >= since, kind).order_by(turns.c.at.desc()).limit(1)
    )
    return at
