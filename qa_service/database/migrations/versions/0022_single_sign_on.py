"""The sign-on provider, the people whom it has vouched for, and the roles of its groups."""

from alembic import op

revision = "0022"
down_revision = "0021"

_TABLES = """
CREATE TABLE sso_provider (
    issuer varchar PRIMARY KEY,
    admin_groups varchar[] NOT NULL
);
CREATE TABLE sso_identity (
    user_id uuid PRIMARY KEY REFERENCES app_user ON DELETE CASCADE,
    issuer varchar NOT NULL,
    subject varchar NOT NULL,
    groups varchar[] NOT NULL,
    made_admin boolean NOT NULL,
    refresh_token varchar,
    asked_at timestamptz NOT NULL,
    confirmed_at timestamptz NOT NULL,
    trusted_until timestamptz NOT NULL,
    UNIQUE (issuer, subject)
);
CREATE TABLE sso_group_role (
    group_name varchar NOT NULL,
    collection_id uuid NOT NULL REFERENCES collection ON DELETE CASCADE,
    role integer NOT NULL,
    PRIMARY KEY (group_name, collection_id)
);
CREATE TABLE sso_personal_role (
    user_id uuid NOT NULL REFERENCES app_user ON DELETE CASCADE,
    collection_id uuid NOT NULL REFERENCES collection ON DELETE CASCADE,
    role integer NOT NULL,
    PRIMARY KEY (user_id, collection_id)
);
"""


def upgrade() -> None:
    op.execute(_TABLES)
