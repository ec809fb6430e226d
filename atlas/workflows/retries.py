"""An activity is tried until it succeeds, since what it needs comes back after any outage."""

from datetime import timedelta

from temporalio.common import RetryPolicy

RETRIES = RetryPolicy(initial_interval=timedelta(seconds=1), maximum_interval=timedelta(seconds=30))
# How soon a worker that has died in mid-activity is noticed.
HEARTBEAT_TIMEOUT = timedelta(seconds=10)
