"""The short cuts that keep answers quick in a large library must not change them."""

from itertools import product

from sqlalchemy import text

from qa_service.asking import naming, paging
from qa_service.asking.plans import judging, selecting
from qa_service.register.deadlines.diary import keep_diary
from qa_service.register.deadlines.service import today
from tests.qa_service.alerts.office import OPTION, RENEWS, contract, day

NO_NOTICE = "Renewal. This Agreement renews automatically for successive periods of one (1) year."


def listed(api, **body):
    answer = api.send_json("/documents/qa-portfolio", **body)
    return answer["selected"], [(row["filename"], row["selected"], row["answer"]) for row in answer["rows"]]


def test_the_diary_selects_what_counting_each_contracts_dates_does(api, runtime, monkeypatch):
    kinds = [(100, RENEWS), (30, RENEWS), (80, OPTION), (20, OPTION), (50,), (-20,), (70, NO_NOTICE), (None,), (40,)]
    *_, draft = (api.add(f"{at}.txt", contract(f"Vendor{'x' * at}", *kind)) for at, kind in enumerate(kinds))
    api.put(f"/documents/{draft}/status", json={"status": "draft"}).raise_for_status()
    api.wait_for_jobs()
    windows = [("between", [day(0), day(60)]), ("between", [day(45), day(400)]), ("<=", [day(75)])]
    plans = [
        {"conditions": [{"term": term, "op": op, "values": values}]}
        for term, (op, values) in product(("term_end", "renews_on", "notice_by"), windows)
    ]
    keep_diary(runtime, today())
    with monkeypatch.context() as patch:
        patch.setattr(judging, "rows_of_dates", None)  # as of today, none is counted afresh
        assert listed(api, plan=plans[0])[0] == 3
    by_diary = [listed(api, plan=each) for each in plans]
    with runtime.database.begin() as connection:
        connection.execute(text("UPDATE diary_entry SET revision = -1"))
    assert [listed(api, plan=each) for each in plans] == by_diary


def test_a_page_from_the_oldest_few_is_the_page_from_all(api, monkeypatch):
    for at in range(16):
        fee = f"Price. The total contract price is ${at + 1},000."
        api.add(f"{at:02}.txt", contract(f"Vendor{'x' * at}", 100, *[RENEWS] * (at > 5), *[fee] * (at != 1)))
    api.wait_for_jobs()
    renews = {"term": "auto_renewal"}
    plans = [{}, {"conditions": [renews]}, {"want": "total", "of": "contract_value"}]
    pages = {}
    monkeypatch.setattr(paging, "PAGE", 2)
    for margin in (1, 100):  # with the first, the oldest few have none that renews
        monkeypatch.setattr(selecting, "_MARGIN", margin)
        pages[margin] = [listed(api, plan=plan) for plan in plans]
    assert pages[1] == pages[100]
    assert [[name for name, *_ in rows] for _, rows in pages[1]] == [
        ["00.txt", "01.txt"],
        ["06.txt", "07.txt"],
        ["00.txt", "02.txt"],
    ]


def test_a_misspelt_name_is_suggested_from_more_contracts_than_are_compared(api, monkeypatch):
    monkeypatch.setattr(naming, "_MOST_COMPARED", 1)
    for name in ("Alderwick", "Bramblay", "Zorvath"):
        api.add(f"{name[0]}.txt", contract(name, 100))
    assert "Zorvath, Inc." in api.ask_all("In the contract with Zrovath, which law governs?")["suggestions"]
