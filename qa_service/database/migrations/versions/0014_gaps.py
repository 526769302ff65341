"""What a text leaves unread besides whole pages. A stored text learns of its own through `pincite reprocess`."""

from alembic import op

revision = "0014"
down_revision = "0013"

_CHANGES = """
ALTER TABLE text ADD COLUMN gaps varchar[] NOT NULL DEFAULT '{}';
ALTER TABLE text ALTER gaps DROP DEFAULT, ALTER gaps SET STATISTICS 0;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_CHANGES)
