"""Production's parts. `make test-production` runs this folder, and `make test` leaves it out."""

from contextlib import closing

import pytest

from tests.fakes.postgres import running_pgbouncer
from tests.production.aws import running_aws
from tests.production.cluster import running_cluster
from tests.production.site import Site

# PgBouncer's own default.
POOL_SIZE = 20
_SECRET = (
    "ANTHROPIC_API_KEY",
    "ATLAS_TELEGRAM_TOKEN",
    "ATLAS_STRIPE_API_KEY",
    "ATLAS_STRIPE_WEBHOOK_SECRET",
)


@pytest.fixture
def aws(tmp_path, s3_endpoint):
    with running_aws(tmp_path / "minio", s3_endpoint) as running:
        yield running


@pytest.fixture
def cluster(tmp_path):
    with running_cluster(tmp_path / "cluster") as running:
        yield running


@pytest.fixture
def pooled_url(postgres_url):
    """`postgres_url` is the same database without PgBouncer."""
    with running_pgbouncer(postgres_url, POOL_SIZE) as url:
        yield url


@pytest.fixture
def site(tmp_path, pooled_url, aws, kms_key_id, temporal_address, temporal_namespace, anthropic, telegram, stripe):
    """Nothing runs until `site.up()`."""
    env = anthropic.env | telegram.env | stripe.env | aws.env
    secret = {name: env.pop(name) for name in _SECRET} | {
        "ATLAS_DATABASE_URL": pooled_url,
        "ATLAS_TELEGRAM_WEBHOOK_SECRET": "secret",
        "ATLAS_CONSOLE_PASSWORD": "a long enough password",
    }
    values = {
        "temporal": {"address": temporal_address, "namespace": temporal_namespace},
        "storage": {"kmsKeyId": kms_key_id},
        "env": env | {"ATLAS_HOST": "127.0.0.1", "ATLAS_BURST_SECONDS": "0"},
    }
    with closing(Site(tmp_path, aws, values, secret)) as made:
        yield made
