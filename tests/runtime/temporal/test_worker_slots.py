import asyncio
import threading

from atlas.runtime.temporal.worker_slots import WorkerSlots


async def is_kept_waiting(reservation):
    await asyncio.wait([reservation], timeout=0.1)
    return not reservation.done()


async def test_no_more_are_taken_than_the_limit_until_one_ends():
    slots = WorkerSlots(2, lambda: False)
    for _ in range(2):
        await slots.reserve_slot(None)
    third = asyncio.create_task(slots.reserve_slot(None))
    assert await is_kept_waiting(third)
    threading.Thread(target=slots.release_slot, args=(None,)).start()
    assert await asyncio.wait_for(third, 30)


async def test_a_worker_that_is_behind_takes_nothing_until_it_has_caught_up(monkeypatch):
    monkeypatch.setattr("atlas.runtime.temporal.worker_slots.LONGEST_HOLD_SECONDS", 600)
    caught_up = asyncio.Event()
    reservation = asyncio.create_task(WorkerSlots(2, lambda: not caught_up.is_set()).reserve_slot(None))
    assert await is_kept_waiting(reservation)
    caught_up.set()
    assert await asyncio.wait_for(reservation, 30)


async def test_work_that_never_moves_does_not_stop_the_worker():
    assert await asyncio.wait_for(WorkerSlots(2, lambda: True).reserve_slot(None), 30)
