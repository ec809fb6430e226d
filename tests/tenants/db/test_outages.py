"""Which errors are waited out."""

import pytest
import sqlalchemy as sa

from atlas.tenants.db.outages import OUTAGES


def test_a_statement_after_the_connection_was_lost_fails_as_an_outage():
    with sa.create_engine("sqlite://").connect() as connection:
        connection.execute(sa.select(1))
        connection.invalidate()
        with pytest.raises(OUTAGES):
            connection.execute(sa.select(1))
