import pytest
from structlog.testing import capture_logs

from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.process.lifetime_log import LifetimeLog
from atlas.settings import Settings


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://atlas:hunter2@db:5432/atlas", "db:5432/atlas"),
        ("postgresql://atlas:a@b/hunter2@db/atlas", "db/atlas"),
        ("postgresql://atlas@db/atlas?password=hunter2", "db/atlas"),
        ("postgresql://db/atlas?password=a@hunter2", "set"),
        ("host=db password=hunter2", "set"),
    ],
)
def test_the_first_line_names_the_database_and_the_secrets_but_holds_none(url, shown):
    with capture_logs() as lines:
        LifetimeLog([ProcessRole.WEB]).starting(Settings(database_url=url, stripe_api_key="hunter2"))
    assert (lines[0]["database"], lines[0]["holds"]) == (shown, ["ATLAS_STRIPE_API_KEY"])
    assert "hunter2" not in str(lines)
