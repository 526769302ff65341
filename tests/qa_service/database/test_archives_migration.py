from sqlalchemy import text

from qa_service.database.connection import connect
from qa_service.database.schema import upgrade
from tests.database import fresh_database

FILLED = """
    INSERT INTO document (id, collection_id, aliases, name_keys, created_at)
    SELECT gen_random_uuid(), id, '{}', '{}', now() FROM collection;
    INSERT INTO team_term VALUES ('salary', 'Salary', 'amount', NULL, now());
    INSERT INTO current_term (document_id, term, outcome, body)
    SELECT id, 'tags', 'found', '{"value": ["EU", "Cloud"]}' FROM document;
    INSERT INTO correction (id, document_id, number, version, term, overruled, anchors, body, document_ids)
    SELECT id, id, 1, 1, 'salary', '{}', '[]', '{"field": "salary", "reason": "Payroll"}', '{}' FROM document
"""


def test_tags_are_copied_and_a_teams_own_salary_keeps_its_values(postgres):
    database = connect(fresh_database(postgres))
    with database.begin() as connection:
        upgrade(connection, "0013")
        connection.exec_driver_sql(FILLED)
        upgrade(connection, "0015")
        entered = text("SELECT label, body FROM correction JOIN team_term ON name = term")
        assert connection.scalar(text("SELECT tags FROM document")) == ["EU", "Cloud"]
        assert connection.execute(entered).one() == ("Team salary", {"field": "team_salary", "reason": "Payroll"})
    database.dispose()
