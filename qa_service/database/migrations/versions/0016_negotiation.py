"""Negotiations and their rounds; and findings that outlast a rewording of their rule."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.get_bind().exec_driver_sql("""
        CREATE TABLE negotiation (
            document_id uuid PRIMARY KEY REFERENCES document ON DELETE CASCADE,
            playbook varchar NOT NULL,
            party varchar NOT NULL
        );
        CREATE TABLE negotiation_round (
            document_id uuid REFERENCES negotiation ON DELETE CASCADE,
            number integer,
            version integer NOT NULL,
            text_id uuid NOT NULL,
            filename varchar NOT NULL,
            sender varchar NOT NULL,
            sent_by varchar,
            sent_on date NOT NULL,
            body json NOT NULL,
            recorded_by varchar NOT NULL,
            recorded_at timestamptz NOT NULL,
            agreed_by varchar,
            agreed_at timestamptz,
            PRIMARY KEY (document_id, number)
        );
        ALTER TABLE negotiation ALTER party SET STATISTICS 0;
        ALTER TABLE negotiation_round
            ALTER body SET STATISTICS 0, ALTER filename SET STATISTICS 0, ALTER sent_by SET STATISTICS 0;

        ALTER TABLE analysis_finding ADD definition json, ADD severity varchar;
        ALTER TABLE finding DROP fingerprint;
        CREATE INDEX ix_finding_document_id ON finding (document_id);
    """)
