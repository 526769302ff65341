"""Word vectors for search, the model's only for texts that are asked about, and indexes for a large library."""

from alembic import op

revision = "0019"
down_revision = "0018"

# The default model's vectors are made anew, of words, when the server next starts. Another model's are kept.
_STATEMENTS = """
DROP INDEX IF EXISTS ix_chunk_vector_hnsw;
ALTER TABLE embedding_model ADD words varchar NOT NULL DEFAULT '';
ALTER TABLE chunk_vector DROP digest, DROP sentence_embeddings;
CREATE TABLE text_embedding (
    text_id uuid REFERENCES text ON DELETE CASCADE,
    model varchar,
    chunks bytea NOT NULL,
    sentences bytea NOT NULL,
    PRIMARY KEY (text_id, model)
);
ALTER TABLE text_embedding ALTER chunks SET STORAGE EXTERNAL, ALTER sentences SET STORAGE EXTERNAL,
    ALTER chunks SET STATISTICS 0, ALTER sentences SET STATISTICS 0;

DROP INDEX ix_clause_label_sweep;
-- Every keyword search reads all of the pending list.
ALTER INDEX ix_chunk_terms SET (gin_pending_list_limit = 512);
CREATE INDEX ix_document_oldest ON document (created_at, id) INCLUDE (collection_id, text_id);
CREATE INDEX ix_document_aliased ON document (id) WHERE aliases <> '{}';
CREATE INDEX ix_text_not_embedded ON text (id) WHERE NOT is_embedded;
CREATE INDEX ix_text_partly_read ON text (id) WHERE unread_pages <> '{}' OR gaps <> '{}';

ALTER TABLE current_term ADD per varchar;
ALTER TABLE current_term ALTER per SET STATISTICS 0;
DROP INDEX ix_current_term_values;
UPDATE current_term SET per = body -> 'value' ->> 'per' WHERE amount IS NOT NULL;
CREATE INDEX ix_current_term_values ON current_term (term, document_id)
    INCLUDE (outcome, is_so, words, day, days, amount, currency, per);
"""


def upgrade() -> None:
    op.execute(_STATEMENTS)
