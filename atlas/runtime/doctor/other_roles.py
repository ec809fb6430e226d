"""What `atlas doctor` leaves to another role, in a pod that has only its own secrets."""

from atlas.ops.doctor.settings_checks import Diagnosis, Severity
from atlas.runtime.roles import held_elsewhere
from atlas.settings import Settings


def left_to_its_role(settings: Settings, check: str, secret: str) -> Diagnosis | None:
    advice = held_elsewhere(settings, secret)
    return Diagnosis(check, Severity.NOTE, f"Not tried. {advice}") if advice else None
