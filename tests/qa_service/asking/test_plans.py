"""Questions across contracts that join conditions, count, add up, rank and go on from each other."""

import csv
import io

import pytest

from qa_service.asking.plans import judging
from qa_service.llm import ChatModel
from tests.qa_service.mcp.assistant import over_http
from tests.qa_service.register.registering import CLAUSES, UNSIGNED, agreement, amendment, correct
from tests.scripted_model import ScriptedModel

FIXED = "Term. This Agreement begins on the Effective Date and expires after three (3) years."
LOGO = "Publicity. Vendor may use Customer's name and logo on its website."
NO_LOGO = "Publicity. Vendor shall not use Customer's name or logo for any purpose."


def contract(vendor, year, law, *clauses, title="SERVICES AGREEMENT"):
    opening = (
        f"This Agreement is made on April 1, {year} (the “Effective Date”) between {vendor} (“Vendor”) and"
        " Teal Grocers, Inc. (“Customer”)."
    )
    body = [*clauses, *([CLAUSES["law"].replace("Oregon", law)] if law else [])]
    return "\n\n".join([title, opening, *(f"{at}. {each}" for at, each in enumerate(body, 1))]).encode()


@pytest.fixture
def ids(api):
    return {
        "a": api.add("a.txt", contract("Marlow Metrics, Inc.", 2014, "Ohio", CLAUSES["term"], LOGO)),
        "b": api.add("b.txt", contract("Quillon Freight Ltd.", 2021, "Utah", CLAUSES["term"], NO_LOGO)),
        "c": api.add("c.txt", contract("Reed’s Bakery LLC", 2022, "Ohio", FIXED, title="SUPPLY AGREEMENT")),
        "d": api.add("d.txt", contract("International Bolt Makers Corporation", 2023, None, FIXED)),
    }


def having(answer, selected=True):
    return "".join(sorted(row["filename"][0] for row in answer["rows"] if row["selected"] is selected))


def send(api, **body):
    return api.post("/documents/qa-portfolio", json=body)


def test_every_condition_counts_and_each_is_cited(api, ids):
    both = api.ask_all("Which contracts renew automatically and are governed by Ohio law?")
    assert (having(both), both["selected"], both["not_understood"]) == ("a", 1, [])
    assert both["answer"].startswith(both["read_as"])
    renews, law = (check["citations"][0]["supporting_quote"] for check in both["rows"][0]["checks"])
    assert ("renews automatically" in renews, "Ohio" in law) == (True, True)
    for question, wanted in [
        ("Which contracts were signed after 2015?", "bcd"),
        ("Which contracts renew automatically or were signed in 2023?", "abd"),
        ("How many supply agreements do we have?", "c"),
        ("Which contracts do not renew automatically?", "cd"),
        ("How many contracts do we have with Reed's?", "c"),
        ("Which contracts are with IBM?", "d"),
        ('Which contracts mention "its website"?', "a"),
    ]:
        assert having(api.ask_all(question)) == wanted, question


def test_a_contract_that_names_no_law_is_not_known_to_be_outside_one(api, ids):
    answer = api.ask_all("Which contracts are not governed by Ohio law?")
    assert (having(answer), having(answer, None), answer["unjudged"]) == ("b", "d", 1)


def test_what_no_contract_could_tell_is_named_and_selects_nothing(api, ids):
    answer = api.ask_all("Which contracts are governed by Ohio law and have been paid late?")
    assert (answer["outcome"], answer["rows"], answer["not_understood"]) == (
        "undetermined",
        [],
        ["have been paid late"],
    )
    assert having(send(api, plan=answer["plan"]).json()) == "ac"


def test_a_condition_that_is_no_term_is_read_a_few_contracts_at_a_time(api, ids, monkeypatch):
    monkeypatch.setattr(judging, "READ_AT_ONCE", 3)
    first, second = (api.ask_all("Which contracts let the vendor use our logo?") for _ in range(2))
    assert (first["pending"], second["pending"], having(second)) == (1, 0, "a")


def test_a_figure_that_the_clause_lacks_is_no_yes(api):
    api.add("e.txt", contract("Elm Ltd.", 2020, "Ohio", "Insurance. Vendor shall carry cyber insurance of $2,000,000."))
    answer = api.ask_all("Which contracts require cyber insurance of at least $7 million?")
    assert (having(answer), answer["not_understood"]) == ("", [])


def test_an_amendment_that_waits_to_be_linked_is_not_counted_as_a_contract(api):
    api.add("marlow.txt", agreement())
    api.add("change.txt", amendment("Section 4 of the Agreement is deleted.", signatures=UNSIGNED))
    answer = api.ask_all("Which contracts have no liability cap?")
    assert (answer["searched"], answer["selected"]) == (1, 0)


def test_unlike_sums_are_neither_added_nor_ranked(api, ids):
    for name, value in {"a": "USD 10,000", "b": "USD 5,000", "c": "EUR 70,000"}.items():
        correct(api, ids[name], "contract_value", value)
    total = api.ask_all("What is the total value of our agreements?")
    assert [(each["currency"], each["value"]) for each in total["figures"]] == [("USD", 15_000), ("EUR", 70_000)]
    assert total["without_value"] == 1
    largest = api.ask_all("Which is our biggest contract by value?")
    assert ([row["filename"] for row in largest["rows"]], "EUR" in largest["answer"]) == (["a.txt", "b.txt"], True)


def test_each_group_opens_its_contracts(api, ids):
    groups = api.ask_all("How many contracts by governing law?")["groups"]
    opened = {each["label"]: having(send(api, plan={"conditions": [each["condition"]]}).json()) for each in groups}
    assert opened == {"Ohio": "ac", "Utah": "b", "None stated": "d"}


def test_a_follow_up_keeps_the_scope(api, ids):
    first = api.ask_all("Which contracts are governed by Ohio law?")
    narrowed = send(api, question="only the ones that renew automatically", follows=first["audit_event"]).json()
    assert having(narrowed) == "a"
    fresh = send(api, question="Which contracts renew automatically?", follows=first["audit_event"]).json()
    assert having(fresh) == "ab"
    named = api.ask_all("When does the Quillon contract end?")
    after = send(api, question="and the governing law?", follows=named["audit_event"]).json()
    assert (having(after), after["lead"]) == ("b", "Utah")


def test_two_parts_a_summary_and_a_comparison(api, ids):
    both = api.ask(ids["b"], "When does it end, and does it renew?")["answer"]
    assert ("2023" in both, "Does it renew? Yes" in both) == (True, True)
    summary = api.ask(ids["b"], "Summarise this contract")
    assert ("Governing law: Utah." in summary["answer"], len(summary["citations"]) > 2) == (True, True)
    compared = api.ask_all("Compare the Marlow and Quillon contracts")
    laws = [
        each["answer"] for row in compared["rows"] for each in row["checks"] if each["condition"] == "Governing law"
    ]
    assert laws == ["Ohio.", "Utah."]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({}, "`question` or a `plan`"),
        ({"plan": {"conditions": [{"term": "governing_lwa"}]}}, "governing_law"),
        ({"plan": {"conditions": [{"term": "governing_law", "op": "<", "values": ["Ohio"]}]}}, "cannot be tested"),
        ({"plan": {"conditions": [{"term": "expiry_date", "op": "<", "values": ["soonish"]}]}}, "date"),
        ({"plan": {"want": "total", "of": "governing_law"}}, "cannot be added up"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused_with_the_reason(api, body, said):
    reply = send(api, **body)
    assert (reply.status_code, said in reply.text) == (422, True), reply.text


def test_an_assistant_sends_a_plan_and_it_exports(api, ids):
    plan = {"conditions": [{"term": "governing_law", "op": "is", "values": ["Ohio"], "negated": True}]}
    with over_http(api.base_url) as assistant:
        rows = assistant.call("qa_portfolio", plan=plan)["rows"]
    assert [row["filename"] for row in rows if row.get("selected")] == ["b.txt"]
    sheet = api.post("/documents/qa-portfolio/export", json={"plan": plan, "format": "csv"}).raise_for_status()
    _, fits, unsure = csv.reader(io.StringIO(sheet.content.decode("utf-8-sig")))
    assert (fits[0], fits[2], "Utah" in fits[-1], unsure[2]) == ("b.txt", "Yes", True, "Could not tell")


def test_a_model_may_write_the_plan_and_code_checks_it(api, runtime, ids, monkeypatch):
    question = "Which contracts have been paid late?"
    with ScriptedModel() as model:
        monkeypatch.setattr(runtime, "model", ChatModel.from_environment(model.environment))
        model.otherwise = {"plan": {"conditions": [{"term": "invented"}]}, "not_understood": []}
        assert api.ask_all(question)["outcome"] == "undetermined"
        model.otherwise = {"plan": {"conditions": [{"term": "auto_renewal"}]}, "not_understood": []}
        answer = api.ask_all(question)
    assert (having(answer), answer["notes"]) == ("ab", ["The model wrote this plan."])


def test_deadlines_and_tables_are_narrowed_in_words_and_keep_what_could_not_be_judged(api, ids):
    due = api.get("/deadlines", params={"only": "not under Ohio law", "as_of": "2024-01-01"}).json()
    assert sorted(each["filename"] for each in due["deadlines"]) == ["b.txt", "d.txt"]
    assert due["read_as"].startswith("Only where governing law is not Ohio. 1 contract could not be judged")
    table = api.send_json("/tables", name="All", columns=[{"kind": "field", "subject": "governing_law"}])["id"]
    rows = api.get(f"/tables/{table}", params={"only": "signed after 2021"}).json()["rows"]
    assert sorted(row["filename"] for row in rows) == ["c.txt", "d.txt"]
    exported = api.get(f"/tables/{table}/export", params={"format": "csv", "only": "with Marlow"}).text
    assert ("a.txt" in exported, "b.txt" in exported) == (True, False)
    refused = api.get("/deadlines", params={"only": "that are over budget"})
    assert (refused.is_client_error, "over budget" in refused.json()["detail"]) == (True, True)
    api.delete(f"/tables/{table}")


def test_search_marks_its_words_puts_a_phrase_first_and_says_when_it_is_nowhere(api, ids):
    def marked(query):
        found = api.send_json("/search", query=query)
        first = found["results"][0]
        return first["filename"], [first["text"][start:end] for start, end in first["marks"]], found["notes"]

    assert marked("logos websites")[:2] == ("a.txt", ["logo", "website"])
    assert marked('publicity "for any PURPOSE"')[:2] == ("b.txt", ["for any purpose"])
    assert "No contract that was searched has the words “logo or name”" in marked('"logo or name"')[2][0]


def test_a_name_in_quotes_says_where_to_search_and_is_no_phrase_to_find(api, ids):
    results = api.send_json("/search", query='In the contract with "Quillon Freight": governing law')["results"]
    assert (results[0]["document_id"], "Utah" in results[0]["text"]) == (ids["b"], True)
    assert "Quillon" not in [each["text"][slice(*mark)].split()[0] for each in results for mark in each["marks"]]
