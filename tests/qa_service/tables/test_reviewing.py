from tests.qa_service.review.reviewing import add_version, analyze, events
from tests.qa_service.tables.tabulating import LAW, add, cell_path, columns, create, filled, values


def test_a_correction_stands_beside_what_it_replaced(api, collection):
    contract = add(api, collection)
    table = filled(api, create(api, collection, clause="anti_assignment"))
    review = api.send_json(cell_path(table), value="none", reason="Struck out by hand")["review"]
    assert (review["state"], review["previous"], review["reason"]) == ("corrected", "Yes", "Struck out by hand")
    assert values(filled(api, table["id"])) == [["absent"]]
    assert events(api, contract, "table.cell_reviewed")[0]["previous"] == "Yes"


def test_a_field_is_corrected_on_the_contract_so_that_every_table_follows(api, collection):
    contract = add(api, collection)
    table, other = (filled(api, create(api, collection, field="governing_law")) for _ in range(2))
    assert api.send_json(cell_path(table), value="Ohio")["review"]["previous"] == "Delaware"
    assert values(filled(api, other["id"])) == [["Ohio"]]
    assert analyze(api, contract)["fields"]["governing_law"]["value"] == "Ohio"


def test_a_correction_counts_as_a_review_in_every_table_and_names_its_maker_once(api, collection):
    def kept(test):
        narrowed = {"filter": f"{other['columns'][0]['id']}:{test}"}
        return api.get(f"/tables/{other['id']}", params=narrowed).json()["total"]

    add(api, collection)
    table, other = (filled(api, create(api, collection, field="governing_law")) for _ in range(2))
    assert (kept("reviewed"), kept("unreviewed")) == (0, 1)
    api.send_json(cell_path(table), value="Ohio")
    filled(api, other["id"])
    assert (kept("reviewed"), kept("unreviewed")) == (1, 0)
    assert 'aria-label="corrected"' in api.get(f"/app/tables/{other['id']}").text
    for each in (table, other):
        assert api.get(f"/tables/{each['id']}/export?format=csv").text.count("Corrected by") == 1


def test_a_value_that_the_field_cannot_hold_changes_nothing(api, collection):
    add(api, collection)
    table = filled(api, create(api, collection, field="payment_terms"))
    assert api.post(cell_path(table), json={"value": "soonish"}).status_code == 422
    assert filled(api, table["id"]) == table


def test_the_second_of_two_reviewers_is_told_of_the_first(api, collection):
    add(api, collection)
    table = filled(api, create(api, collection, clause="anti_assignment"))
    seen = table["rows"][0]["cells"][0]["revision"]
    api.send_json(cell_path(table), value="Only to affiliates", revision=seen)
    reply = api.post(cell_path(table), json={"revision": seen})
    assert reply.status_code == 409
    assert "Only to affiliates" in reply.json()["detail"]


def test_a_confirmation_lasts_as_long_as_the_words_that_were_confirmed(api, collection):
    def review():
        return filled(api, table["id"])["rows"][0]["cells"][-1]["review"]

    contract = add(api, collection)
    table = filled(api, create(api, collection, field="governing_law"))
    api.send_json(cell_path(table))
    api.patch(f"/tables/{table['id']}", json={"columns": columns(clause="insurance", field="governing_law")})
    add_version(api, contract, "Notices. Notices are sent by courier.", f"Governing Law. {LAW}")
    assert review()["state"] == "confirmed"
    add_version(api, contract, LAW.replace("Delaware", "Ohio"))
    assert review() is None


def test_an_undone_correction_leaves_an_earlier_review_on_the_screen_and_in_the_export(api, collection):
    contract = add(api, collection)
    table = filled(api, create(api, collection, field="governing_law"))
    api.send_json(cell_path(table), value="Ohio", reason="A side letter")
    [correction] = api.get(f"/documents/{contract}/terms").json()["corrections"]
    api.delete(f"/corrections/{correction['id']}").raise_for_status()
    [cell] = filled(api, table["id"])["rows"][0]["cells"]
    assert (cell["value"], cell["review"], cell["earlier_review"]["value"]) == ("Delaware", None, "Ohio")

    exported = api.get(f"/tables/{table['id']}/export", params={"format": "csv"}).text
    assert "Changed since local corrected it. It was then: Ohio" in exported
    screen = api.get(f"/app/tables/{table['id']}", params={"row": contract, "column": table["columns"][0]["id"]}).text
    assert "changed since its review" in screen
    assert "It was then: Ohio" in screen
    assert api.send_json(cell_path(table))["earlier_review"] is None
