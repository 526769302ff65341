"""Where a file came from, files that were split into their contracts, and each contract's tags beside it.

`salary` becomes a term of Pincite's, so a team's own of that name gets another.
"""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.get_bind().exec_driver_sql("""
        ALTER TABLE version ADD origin json, ADD is_whole boolean NOT NULL DEFAULT false,
            DROP CONSTRAINT version_collection_id_sha256_key;
        CREATE INDEX ix_version_sha256 ON version (sha256);

        ALTER TABLE document ADD tags varchar[] NOT NULL DEFAULT '{}';
        ALTER TABLE document ALTER tags SET STATISTICS 0;
        UPDATE document SET tags = ARRAY(SELECT json_array_elements_text(body -> 'value'))
        FROM current_term WHERE document_id = document.id AND term = 'tags' AND json_typeof(body -> 'value') = 'array';

        CREATE TABLE bundle (
            id uuid PRIMARY KEY,
            collection_id uuid NOT NULL REFERENCES collection,
            filename varchar NOT NULL,
            media_type varchar NOT NULL,
            sha256 varchar NOT NULL,
            data bytea NOT NULL,
            created_at timestamptz NOT NULL
        );
        CREATE INDEX ix_bundle_sha256 ON bundle (sha256);
        ALTER TABLE bundle ALTER filename SET STATISTICS 0, ALTER sha256 SET STATISTICS 0, ALTER data SET STATISTICS 0;

        CREATE TABLE bundle_part (
            bundle_id uuid REFERENCES bundle ON DELETE CASCADE,
            position integer,
            document_id uuid NOT NULL REFERENCES document ON DELETE CASCADE,
            version_id uuid NOT NULL REFERENCES version ON DELETE CASCADE,
            PRIMARY KEY (bundle_id, position)
        );
        CREATE INDEX ix_bundle_part_document_id ON bundle_part (document_id);
        CREATE INDEX ix_bundle_part_version_id ON bundle_part (version_id);

        UPDATE team_term SET name = 'team_salary', label = 'Team salary' WHERE name = 'salary';
        UPDATE current_term SET term = 'team_salary' WHERE term = 'salary';
        UPDATE correction SET term = 'team_salary', body = jsonb_set(body::jsonb, '{field}', '"team_salary"')::json
        WHERE term = 'salary';
        UPDATE reading SET term = 'team_salary', reader = 'question:team_salary' WHERE reader = 'question:salary';
        UPDATE table_column SET subject = 'team_salary' WHERE kind = 'field' AND subject = 'salary';
    """)
