"""Wakes one of a trader's workflows, and starts it if it is not running."""

from dataclasses import dataclass
from datetime import timedelta

import structlog
from temporalio.client import Client
from temporalio.service import RPCError

from atlas.workflows.contract import TRADER_WORKFLOW, WAKE_SIGNAL, Queues, Trader, WakeReason, trader_workflow_id
from atlas.workflows.retries import RETRIES
from atlas.workflows.subscription import SUBSCRIPTION_WORKFLOW, subscription_workflow_id

log = structlog.get_logger()

PATIENCE = timedelta(seconds=3)


@dataclass(frozen=True)
class Waker:
    client: Client
    queues: Queues

    async def wake(self, tenant_id: str, reason: WakeReason) -> bool:
        """False if Temporal did not answer. The wake flag is still set, so the sweep will try again."""
        return await self._wake(TRADER_WORKFLOW, trader_workflow_id(tenant_id), Trader(tenant_id, self.queues), reason)

    async def wake_subscription(self, tenant_id: str) -> bool:
        return await self._wake(SUBSCRIPTION_WORKFLOW, subscription_workflow_id(tenant_id), tenant_id)

    async def _wake(self, kind: str, workflow_id: str, argument: object, *signalled: object) -> bool:
        try:
            await self.client.start_workflow(
                kind,
                argument,
                id=workflow_id,
                task_queue=self.queues.control,
                start_signal=WAKE_SIGNAL,
                start_signal_args=signalled,
                retry_policy=RETRIES,
                rpc_timeout=PATIENCE,
            )
        # A client that connects on first use fails with RuntimeError.
        except (RPCError, RuntimeError) as error:
            log.warning("wake_unanswered", workflow=workflow_id, error=type(error).__name__)
            return False
        return True
