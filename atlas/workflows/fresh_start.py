"""A run that this release cannot follow fails, and Temporal begins another, which reads the database afresh.

After a rollback, a history may hold a newer release's patch or timed task. Left to Temporal's default, that workflow
would wait for the newer release, and its trader with it.
"""

from dataclasses import replace
from typing import Any, NoReturn

from temporalio import worker, workflow
from temporalio.exceptions import ActivityError, ApplicationError

from atlas.workflows.retries import RETRIES

# A payload that does not decode is a RuntimeError.
CANNOT_FOLLOW = (workflow.NondeterminismError, RuntimeError)


class FreshStarts(worker.Interceptor):
    def workflow_interceptor_class(self, _: worker.WorkflowInterceptorClassInput) -> type["_Run"]:
        return _Run


class _Run(worker.WorkflowInboundInterceptor):
    def init(self, outbound: worker.WorkflowOutboundInterceptor) -> None:
        super().init(_NextRun(outbound))

    async def execute_workflow(self, run: worker.ExecuteWorkflowInput) -> Any:
        try:
            return await super().execute_workflow(run)
        except ActivityError as error:
            # An activity fails only when its tenant is gone, and another run would find the same.
            if isinstance(error.cause, ApplicationError):
                raise ApplicationError(error.cause.message, type=error.cause.type, non_retryable=True) from None
            raise


class _NextRun(worker.WorkflowOutboundInterceptor):
    def continue_as_new(self, run: worker.ContinueAsNewInput) -> NoReturn:
        """A workflow that 0.1.0 started has no policy to hand on."""
        super().continue_as_new(replace(run, retry_policy=RETRIES))
