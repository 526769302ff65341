import pytest
from sqlalchemy import text

from qa_service.actors.actor import LOCAL_USER
from qa_service.archive.browsing import LibraryQuery, browse_library
from tests.qa_service.tables.tabulating import cell_path, filled, values
from tests.qa_service.team.registering import add, enter, terms
from tests.sources import agreement


def sql(runtime, statement):
    with runtime.database.connect() as connection:
        return connection.scalar(text(statement))


def test_four_terms_are_ready_and_a_value_outlasts_a_new_version(api):
    listed = api.get("/register/terms").json()["terms"]
    assert [each["name"] for each in listed] == ["owner", "department", "tags", "annual_value"]
    alder = add(api, "alder.txt")
    enter(api, alder, owner="Dana")
    api.post(f"/documents/{alder}/versions", files={"file": ("alder.txt", agreement("Fees. None.").encode())})
    owner = terms(api, alder)["fields"]["owner"]
    assert (owner["value"], owner["doubts"]) == ("Dana", [])


def test_a_term_without_a_question_has_no_contract_read_again(api, runtime, define):
    add(api, "alder.txt")
    api.wait_for_jobs()
    before = sql(runtime, "SELECT sum(changes) FROM register_entry")
    assert define("Cost centre") == "cost_centre"
    assert api.patch("/register/terms/cost_centre", json={"label": "Budget line"}).json()["label"] == "Budget line"
    assert sql(runtime, "SELECT sum(changes) FROM register_entry") == before


@pytest.mark.parametrize(
    ("label", "status"), [("OWNER", 409), ("Governing-law", 409), ("Insurance", 409), ("File", 409), ("?!", 422)]
)
def test_a_label_that_would_be_mistaken_is_refused(api, label, status):
    assert api.post("/register/terms", json={"label": label}).status_code == status


def test_a_term_is_a_column_until_it_is_deleted_with_its_values(api, runtime, collection, define):
    alder = add(api, "alder.txt", collection=collection)
    define("Cost centre")
    columns = [{"kind": "field", "subject": each} for each in ("Cost centre", "governing_law")]
    table = filled(api, api.send_json("/tables", name="Own", collection=collection, columns=columns)["id"])
    assert table["columns"][0]["heading"] == "Cost centre"
    assert api.send_json(cell_path(table), value="Sales")["value"] == "Sales"
    assert terms(api, alder)["fields"]["cost_centre"]["value"] == "Sales"

    api.delete("/register/terms/cost_centre").raise_for_status()
    assert values(filled(api, table["id"])) == [["Delaware"]]
    assert sql(runtime, "SELECT count(*) FROM current_term WHERE term = 'cost_centre'") == 0
    define("Cost centre", "date")
    assert terms(api, alder)["fields"]["cost_centre"]["outcome"] == "absent"


def test_the_library_is_filtered_by_a_term(api, runtime, define):
    alder, birch, _ = (add(api, f"{name}.txt") for name in ("alder", "birch", "cedar"))
    define("Next review", "date")
    define("Signed off", "yes_or_no")
    enter(api, alder, owner="Dana Wu", tags="IT, Zürich", annual_value="USD 900", next_review="2026-01-31")
    enter(api, birch, owner="Eli", tags="audit", annual_value="EUR 5,000", signed_off="no")

    def shown(term, value=None):
        page = browse_library(runtime, LOCAL_USER, LibraryQuery(term=term, value=value), offset=0, limit=10)
        return {each.document.filename[:-4]: each.value for each in page.entries}

    assert shown("owner") == {"alder": "Dana Wu", "birch": "Eli"}
    assert shown("owner", "none") == {"cedar": None}
    for term, value, expected in [
        ("owner", "dana", ["alder"]),
        ("tags", "it", ["alder"]),
        ("tags", "zürich, IT", ["alder"]),
        ("annual_value", "> 1,000", ["birch"]),
        ("annual_value", ">= USD 1", ["alder"]),
        ("next_review", "<= 31 January 2026", ["alder"]),
        ("signed_off", "no", ["cedar", "birch", "alder"]),
        ("signed_off", "yes", []),
    ]:
        assert list(shown(term, value)) == expected, (term, value)
