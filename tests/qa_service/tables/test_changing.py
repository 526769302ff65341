import csv

import pytest

from qa_service.actors.actor import Role
from qa_service.database.connection import connect
from qa_service.database.schema import upgrade
from qa_service.errors import Forbidden, NotFound
from qa_service.tables.editing import Change, change_table, delete_table
from qa_service.tables.export import export_table
from qa_service.tables.reading import get_table, list_tables
from qa_service.tables.views import View
from tests.database import fresh_database
from tests.qa_service.review.reviewing import PROMPT_PAYMENT, amend, member
from tests.qa_service.tables.tabulating import PAYMENT, add, cell_path, columns, create, filled, values


def change(api, table, **body):
    api.patch(f"/tables/{table['id']}", json=body).raise_for_status()
    return filled(api, table["id"])


def files(table):
    return [row["filename"] for row in table["rows"]]


def test_sorting_and_filtering_cover_every_page_and_the_export(api, collection):
    for name, days in [("b", "ninety (90)"), ("c", "five (5)"), ("a", "one hundred (100)"), ("d", "thirty (30)")]:
        add(api, collection, f"{name}.txt", [f"Payment. {PAYMENT.replace('ninety (90)', days)}"])
    table = filled(api, create(api, collection, field="payment_terms", question="When must invoices be paid?"))
    path, (terms, asked) = f"/tables/{table['id']}", (each["id"] for each in table["columns"])
    view = {"sort": terms, "reverse": True, "filter": [f"{terms}:> 1 week"]}
    first = api.get(path, params=view | {"limit": 2}).json()
    second = api.get(path, params=view | {"cursor": first["next_cursor"]}).json()
    assert (files(first), files(second), first["total"]) == (["a.txt", "b.txt"], ["d.txt"], 3)
    assert first["filters"] == ["Payment terms is more than 1 week"]
    exported = api.get(f"{path}/export", params=view | {"format": "csv"}).content.decode("utf-8-sig")
    assert [line["Contract"] for line in csv.DictReader(exported.splitlines(True))] == ["a.txt", "b.txt", "d.txt"]

    api.send_json(cell_path(table, row=1, column=1), value="2 years")
    assert files(api.get(path, params={"sort": asked}).json()) == ["d.txt", "b.txt", "a.txt", "c.txt"]
    by_name = {"sort": "contract", "filter": [f"{asked}:unreviewed", "contract:lacks b.txt"]}
    assert files(api.get(path, params=by_name).json()) == ["a.txt", "d.txt"]


def test_no_change_of_rows_or_columns_loses_a_review(api, collection):
    def states(table):
        return [row["cells"][0]["review"] and row["cells"][0]["review"]["state"] for row in table["rows"]]

    first, _ = add(api, collection), add(api, collection, "birch.txt", [f"Payment. {PROMPT_PAYMENT}"])
    stranger = add(api, f"other-{collection}", "cedar.txt")
    table = filled(api, create(api, collection, question="When must invoices be paid?"))
    api.send_json(cell_path(table))
    api.send_json(cell_path(table, row=1), value="On Fridays")
    assert files(change(api, table, remove=[first], add=[stranger])) == ["birch.txt", "cedar.txt"]
    assert states(change(api, table, add=[first], remove=[stranger])) == ["confirmed", "corrected"]

    reworded = {"id": table["columns"][0]["id"], "kind": "question", "subject": "When must each invoice be paid?"}
    assert states(change(api, table, columns=[reworded])) == ["confirmed", "corrected"]
    assert states(change(api, table, columns=columns(question="Which law governs?"))) == [None, None]
    assert states(change(api, table, columns=columns(question=reworded["subject"]))) == ["confirmed", "corrected"]
    [cell] = change(api, table, columns=[reworded | {"subject": "Which law governs?"}])["rows"][0]["cells"]
    assert ("Delaware" in cell["value"], cell["review"], cell["earlier_review"]["state"]) == (True, None, "confirmed")


def test_a_shared_table_shows_each_colleague_their_own_rows(api, runtime, collection):
    ours, theirs = add(api, collection), add(api, f"other-{collection}", "secret.txt")
    reader, reviewer = member(runtime, ours, Role.READER), member(runtime, ours, Role.REVIEWER)
    stranger = member(runtime, add(api, f"third-{collection}", "third.txt"), Role.ADMIN)
    table = api.send_json("/tables", name="Two", columns=columns(field="governing_law"), document_ids=[ours, theirs])
    with pytest.raises(NotFound, match="not shared with you"):
        get_table(runtime, reader, table["id"])

    change(api, table, shared=True)
    seen = get_table(runtime, reader, table["id"], View(sort="contract"))
    assert ([row.filename for row in seen.rows], seen.total, seen.may_change) == (["alder.txt"], 1, False)
    assert theirs not in seen.model_dump_json()
    assert b"secret" not in export_table(runtime, reader, table["id"], "csv", View()).data
    assert list_tables(runtime, stranger) == []
    for actor, refused in [(reader, Change(name="Mine")), (reviewer, Change(shared=False))]:
        with pytest.raises(Forbidden):
            change_table(runtime, actor, table["id"], refused)
    with pytest.raises(Forbidden):
        delete_table(runtime, reviewer, table["id"])
    with pytest.raises(NotFound):
        change_table(runtime, reviewer, table["id"], Change(remove=[theirs]))
    change_table(runtime, reviewer, table["id"], Change(document_ids=[add(api, collection, "new.txt", [PAYMENT])]))
    assert files(filled(api, table["id"])) == ["secret.txt", "new.txt"]

    change(api, table, shared=False)
    assert list_tables(runtime, reviewer) == []


def test_a_correction_on_an_amendments_row_reaches_the_agreement(api):
    amend(api, add(api, "default"), PROMPT_PAYMENT)
    asked = [{"kind": "question", "subject": each} for each in ("When must invoices be paid?", "What is its title?")]
    wanted = [*columns(field="payment_terms", clause="anti_assignment"), *asked]
    table = filled(api, api.send_json("/tables", name="Both", collection="default", columns=wanted)["id"])
    typed = ["45 days", "Only to affiliates", "On Fridays", "First amendment"]
    for column, value in enumerate(typed):
        api.send_json(cell_path(filled(api, table["id"]), row=1, column=column), value=value)
    of_agreement, of_amendment = values(filled(api, table["id"]))
    assert of_amendment == typed
    assert of_agreement == [*typed[:3], values(table)[0][3]]  # each document has its own title
    api.delete(f"/tables/{table['id']}")


def test_upgrading_keeps_each_table_private_and_fills_only_its_fields_again(postgres):
    database = connect(fresh_database(postgres))
    with database.begin() as connection:
        upgrade(connection, "0018")
        connection.exec_driver_sql(
            """INSERT INTO document (id, collection_id, aliases, name_keys, tags, created_at)
            SELECT gen_random_uuid(), id, '{}', '{}', '{}', now() FROM collection;
            INSERT INTO review_table SELECT gen_random_uuid(), 'T', id, null, null, now() FROM app_user LIMIT 1;
            INSERT INTO table_column SELECT gen_random_uuid(), id, position, kind, 'law'
            FROM review_table, unnest(ARRAY['question', 'field']) WITH ORDINALITY AS kinds (kind, position);
            INSERT INTO table_cell SELECT table_column.id, document.id, '3', 1, '{}', '{}', '{}'
            FROM table_column, document"""
        )
        upgrade(connection, "0021")
        cells = "SELECT basis, is_removed FROM table_cell JOIN table_column ON id = column_id ORDER BY position"
        assert connection.exec_driver_sql(cells).all() == [("3", False), ("3 unmeasured", False)]
        assert connection.exec_driver_sql("SELECT is_shared, left_out FROM review_table").all() == [(False, [])]
    database.dispose()
