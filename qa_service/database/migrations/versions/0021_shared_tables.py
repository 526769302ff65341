"""Tables that are shared, rows that are added and left out, columns that are put aside, and values that sort."""

from alembic import op

revision = "0021"
down_revision = "0020"

_CHANGES = """
ALTER TABLE review_table
    ADD COLUMN is_shared boolean NOT NULL DEFAULT false,
    ADD COLUMN taken_in uuid[] NOT NULL DEFAULT '{}',
    ADD COLUMN left_out uuid[] NOT NULL DEFAULT '{}';
ALTER TABLE review_table ALTER is_shared DROP DEFAULT, ALTER taken_in DROP DEFAULT, ALTER left_out DROP DEFAULT;
ALTER TABLE table_column ADD COLUMN is_removed boolean NOT NULL DEFAULT false;
ALTER TABLE table_column ALTER is_removed DROP DEFAULT;

-- A field's cell is filled again from the register, now with its measure. Its basis begins as before, so reviews stand.
UPDATE table_cell SET basis = basis || ' unmeasured'
WHERE column_id IN (SELECT id FROM table_column WHERE kind = 'field');
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_CHANGES)
