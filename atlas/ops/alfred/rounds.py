"""One of Alfred's rounds: look, repair what is safe to repair, and write it down."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa
from temporalio.service import RPCError

from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.ops.alfred import workflows
from atlas.ops.alfred.bots import check_bots
from atlas.ops.alfred.findings import AlfredRepair, AlfredReport, HealthCheck, Sighting, among, followed_up
from atlas.ops.alfred.last_report import keep_report, latest_report
from atlas.ops.alfred.model import check_model, clear_rejection
from atlas.ops.alfred.records import RECORD_CHECKS, sample_records
from atlas.ops.alfred.roles import check_roles
from atlas.ops.alfred.traders import check_traders
from atlas.ops.alfred.upkeep import check_upkeep, flag_late_subscriptions
from atlas.ops.backups.disk_loss import DiskLoss
from atlas.ops.doctor.store_checks import probe_stores, unfinished_wipes
from atlas.services.storage.blobs import Blobs
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.keys.keyring import Keyring
from atlas.tenants.registry import Registry
from atlas.tenants.releases import Releases
from atlas.workflows.contract import Queues

# A store that hangs is as dead as one that refuses, and must not keep Alfred from saying so.
STEP_SECONDS = 30.0
DATABASE_FAULTS = (sa.exc.SQLAlchemyError, TimeoutError)
_HUNG = "It gave no answer in time."

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


@dataclass
class _Notes:
    now: datetime
    last: AlfredReport | None
    sampled: int = 0
    sightings: list[Sighting] = field(default_factory=list)
    repairs: Counter[AlfredRepair] = field(default_factory=Counter)

    def report(self) -> AlfredReport:
        findings = followed_up(self.sightings, self.last, self.now)
        return AlfredReport(self.now, findings, dict(+self.repairs), self.last.told if self.last else {}, self.sampled)


@dataclass
class Alfred:
    fleet: Fleet
    registry: Registry
    keyring: Keyring
    releases: Releases
    clock: Clock
    queues: Queues
    connect: workflows.Connect
    other_stores: Sequence[Blobs] = ()
    """Those of the archives and the backups."""
    disk_loss: DiskLoss | None = None
    last: AlfredReport | None = None
    """Stands in for the stored report while the database is down."""

    async def make_round(self) -> AlfredReport:
        notes, roll = _Notes(self.clock.now(), self.last, self.last.sampled if self.last else 0), None
        try:
            notes, roll = await _in_time(self._check_fleet, notes.now)
            await self._check_keys_and_records(notes)
            await self._check_other_stores(notes)
            await self._check_copies(notes)
        except DATABASE_FAULTS as error:
            notes.sightings.append(_database_down(error))
        await self._check_temporal(notes, roll)
        self.last = notes.report()
        if not self.last.finding(HealthCheck.DATABASE):
            try:
                await _in_time(keep_report, self.fleet, self.last)
            # A database that is full or read-only fails no earlier than this.
            except DATABASE_FAULTS as error:
                notes.sightings.append(_database_down(error))
                self.last = notes.report()
        return self.last

    async def note_told(self, check: HealthCheck) -> None:
        assert self.last is not None
        self.last = replace(self.last, told={**self.last.told, check: self.last.at})
        with suppress(*DATABASE_FAULTS):
            await _in_time(keep_report, self.fleet, self.last)

    def _check_fleet(self, now: datetime) -> tuple[_Notes, workflows.WorkflowList]:
        # Another process may have made a round since, such as `atlas alfred`. What this one has told stays told.
        known = sorted(filter(None, [latest_report(self.fleet), self.last]), key=lambda report: report.at)
        told = dict(sorted((item for report in known for item in report.told.items()), key=lambda item: item[1]))
        notes = _Notes(now, replace(known[-1], told=told), known[-1].sampled) if known else _Notes(now, None)
        notes.repairs[AlfredRepair.MODEL_ALERT_CLEARED] += clear_rejection(self.fleet, now)
        notes.repairs[AlfredRepair.WORKFLOW_FLAGGED] += flag_late_subscriptions(self.fleet, now)
        notes.sightings += [*check_roles(self.fleet), *check_model(self.fleet, now)]
        with self.fleet.reading() as connection:
            notes.sightings += [*check_traders(connection, now), *check_upkeep(connection, now)]
            notes.sightings += check_bots(connection, now)
        try:
            faults = [fault.text for fault in self.releases.current().set_aside]
        except (AtlasError, ValueError) as error:
            faults = [str(error)]
        notes.sightings += [Sighting(HealthCheck.RELEASE_BROKEN, detail=fault) for fault in faults[:1]]
        return notes, workflows.take_roll(self.fleet, now)

    async def _check_keys_and_records(self, notes: _Notes) -> None:
        try:
            await _in_time(self.keyring.probe)
            sampled = await _in_time(sample_records, self.fleet, self.registry, notes.last, notes.now)
        except (AtlasError, TimeoutError) as error:
            notes.sightings.append(await self._store_away(HealthCheck.KEY_STORE, error))
            for before in notes.last.findings if notes.last else ():
                notes.sightings += among(before.check, before.traders) if before.check in RECORD_CHECKS else []
            return
        notes.sightings += sampled.sightings
        notes.repairs[AlfredRepair.SNAPSHOT_REBUILT] += sampled.snapshots_rebuilt
        notes.sampled = sampled.reached

    async def _check_other_stores(self, notes: _Notes) -> None:
        try:
            await _in_time(probe_stores, self.other_stores)
        except (AtlasError, TimeoutError) as error:
            notes.sightings.append(await self._store_away(HealthCheck.STORE_AWAY, error))

    async def _check_copies(self, notes: _Notes) -> None:
        # The copies are listed in the key store.
        if self.disk_loss is None or any(each.check is HealthCheck.KEY_STORE for each in notes.sightings):
            return
        try:
            gaps = await _in_time(self.disk_loss.gaps, notes.now)
        except (AtlasError, TimeoutError) as error:
            gaps = [str(error) or _HUNG]
        notes.sightings += [Sighting(HealthCheck.NO_COPY, detail=" ".join(gaps))] if gaps else []

    async def _store_away(self, check: HealthCheck, error: Exception) -> Sighting:
        waiting = await _in_time(unfinished_wipes, self.fleet)
        wipes = " Until then these traders' wipes are unfinished." if waiting else ""
        return Sighting(check, tuple(waiting), f"{str(error) or _HUNG}{wipes}")

    async def _check_temporal(self, notes: _Notes, roll: workflows.WorkflowList | None) -> None:
        try:
            async with asyncio.timeout(STEP_SECONDS):
                client = await self.connect()
                workers = await workflows.check_workers(client, self.queues)
                stuck = await workflows.check_workflows(client, self.queues, roll) if roll else []
            notes.sightings += [*workers, *stuck]
        # A client that connects on first use fails with RuntimeError.
        except (AtlasError, RPCError, RuntimeError, TimeoutError) as error:
            notes.sightings.append(Sighting(HealthCheck.TEMPORAL, detail=_cause_in_temporal(error)))
            notes.sightings += among(HealthCheck.WORKFLOW_OVERDUE, roll.overdue if roll else ())
            return
        with suppress(*DATABASE_FAULTS):
            traders = [trader for sighting in stuck for trader in sighting.traders]
            notes.repairs[AlfredRepair.WORKFLOW_FLAGGED] += await _in_time(workflows.flag, self.fleet, traders)


async def _in_time(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    async with asyncio.timeout(STEP_SECONDS):
        return await asyncio.to_thread(work, *arguments)


def _database_down(error: Exception) -> Sighting:
    """Only the driver's first line: the rest may hold a statement's values."""
    cause = str(error.orig).strip().partition("\n")[0] if isinstance(error, sa.exc.DBAPIError) else _HUNG
    return Sighting(HealthCheck.DATABASE, detail=cause)


def _cause_in_temporal(error: Exception) -> str:
    if isinstance(error, RPCError):
        return f"The call ended in {error.status.name}."
    return str(error) if isinstance(error, AtlasError) else "No connection could be made."
