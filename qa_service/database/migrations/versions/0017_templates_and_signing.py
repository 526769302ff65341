"""Templates, requests for signatures, and the certificates of the installation's seals."""

from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.get_bind().exec_driver_sql("""
        CREATE TABLE template (
            id uuid PRIMARY KEY,
            collection_id uuid NOT NULL REFERENCES collection ON DELETE CASCADE,
            name varchar NOT NULL,
            UNIQUE (collection_id, name)
        );
        CREATE TABLE template_version (
            template_id uuid REFERENCES template ON DELETE CASCADE,
            number integer,
            filename varchar NOT NULL,
            data bytea NOT NULL,
            playbook varchar NOT NULL,
            saved_by varchar NOT NULL,
            saved_at timestamptz NOT NULL,
            PRIMARY KEY (template_id, number)
        );
        CREATE TABLE template_origin (
            document_id uuid PRIMARY KEY REFERENCES document ON DELETE CASCADE,
            template varchar NOT NULL,
            template_version integer NOT NULL
        );

        CREATE TABLE seal (
            fingerprint varchar PRIMARY KEY,
            certificate bytea NOT NULL,
            created_at timestamptz NOT NULL
        );
        CREATE TABLE signing_request (
            id uuid PRIMARY KEY,
            document_id uuid NOT NULL REFERENCES document ON DELETE CASCADE,
            version integer NOT NULL,
            filename varchar NOT NULL,
            sha256 varchar NOT NULL,
            size integer NOT NULL,
            page_count integer NOT NULL,
            state varchar NOT NULL,
            created_by varchar NOT NULL,
            created_at timestamptz NOT NULL,
            expires_at timestamptz NOT NULL,
            signed_version integer,
            receipt varchar
        );
        CREATE INDEX ix_signing_request_document_id ON signing_request (document_id);
        CREATE TABLE signing_file (
            request_id uuid PRIMARY KEY REFERENCES signing_request ON DELETE CASCADE,
            data bytea NOT NULL
        );
        CREATE TABLE signer (
            request_id uuid REFERENCES signing_request ON DELETE CASCADE,
            number integer,
            name varchar NOT NULL,
            user_id uuid REFERENCES app_user ON DELETE CASCADE,
            place json,
            state varchar NOT NULL,
            link_hash varchar UNIQUE,
            acted_at timestamptz,
            reason varchar,
            method varchar,
            certificate varchar,
            fingerprint varchar,
            PRIMARY KEY (request_id, number)
        );

        ALTER TABLE template_version ALTER filename SET STATISTICS 0, ALTER data SET STATISTICS 0;
        ALTER TABLE signing_request ALTER filename SET STATISTICS 0, ALTER receipt SET STATISTICS 0;
        ALTER TABLE signing_file ALTER data SET STATISTICS 0;
        ALTER TABLE signer
            ALTER name SET STATISTICS 0, ALTER reason SET STATISTICS 0, ALTER certificate SET STATISTICS 0;
    """)
