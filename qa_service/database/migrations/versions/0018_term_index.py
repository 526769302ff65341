"""One index from which a list reads a term of every contract."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    for name in ("outcome", "words", "day", "days", "amount"):
        op.drop_index(f"ix_current_term_{name}")
    compared = ["outcome", "is_so", "words", "day", "days", "amount", "currency"]
    op.create_index("ix_current_term_values", "current_term", ["term", "document_id"], postgresql_include=compared)
