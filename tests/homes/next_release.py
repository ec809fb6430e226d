"""A made-up migration after the last real one."""

import shutil
from textwrap import indent

from atlas.tenants.db.database import MIGRATIONS, revisions

CURRENT = revisions()[-1]
NEXT = f"{int(CURRENT) + 1:04}"
EXPANDS = """
op.add_column("tenants", sa.Column("mood", sa.String(), nullable=False, server_default="calm"))
op.add_column("outbox", sa.Column("hops", sa.Integer(), nullable=True))
op.create_table("moods", sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True))
"""


def add_migration(folder, steps, revision=NEXT, **declared):
    """`folder` is made a copy of the real migrations if it is not there."""
    if not folder.exists():
        shutil.copytree(MIGRATIONS, folder, ignore=shutil.ignore_patterns("__pycache__"))
    declared |= {"revision": revision, "down_revision": f"{int(revision) - 1:04}"}
    lines = ["import sqlalchemy as sa", "from alembic import op"]
    lines += [f"{name} = {value!r}" for name, value in declared.items()]
    lines += ["def upgrade():", indent(steps, "    ")]
    (folder / "versions" / f"{revision}_made_up.py").write_text("\n".join(lines))
    return folder
