from datetime import date, timedelta

import pytest
from icalendar import Calendar

from qa_service.asking import portfolio
from qa_service.register.deadlines.service import today
from tests.qa_service.review.reviewing import AMENDMENT, add, amend, analyze

TERM = "Term. This Agreement begins on March 3, 2025 and expires on {}."
RENEWAL = (
    "Renewal. This Agreement renews automatically for successive periods of one (1) year unless either party gives "
    "written notice of non-renewal at least sixty (60) days before the end of the then-current term."
)


def renewing(api, end="February 28, 2026", name="renewing.txt", **form):
    return add(api, TERM.format(end), RENEWAL, name=name, **form)


def due(api, as_of, **query):
    return api.get("/deadlines", params={"as_of": as_of, **query}).raise_for_status().json()


def dates(found):
    return [(each["term_end"], each["notice_by"], each["next_notice_by"]) for each in found["deadlines"]]


def test_past_renewals_are_rolled_over_with_the_working_shown(api):
    renewing(api)
    [deadline] = due(api, "2027-06-01")["deadlines"]
    assert deadline["working"] == [
        "The term ended on 2026-02-28.",
        "2026-02-28 + 2 renewals of 1 year = 2028-02-29, the current term's last day.",
        "2028-02-29 − 60 days = 2027-12-31, the last day to give notice.",
    ]
    assert [each["clause"] for each in deadline["citations"]] == ["1", "2"]
    assert due(api, "2027-06-01")["deadlines"] == [deadline], "the second time, the fields are not read again"


def test_the_window_takes_in_its_last_day_and_a_missed_notice_leads_to_the_next(api):
    renewing(api)
    assert dates(due(api, "2025-11-30", within="30d")) == [("2026-02-28", "2025-12-30", None)]
    assert due(api, "2025-11-29", within="30d")["later"] == 1
    assert dates(due(api, "2025-12-31", within="2m")) == [("2026-02-28", "2025-12-30", "2026-12-30")]


def test_every_contract_in_force_is_accounted_for(api):
    renewing(api)
    for status, year in (("draft", 2027), ("ended", 2028)):
        document = renewing(api, f"May 1, {year}", f"{status}.txt")
        api.put(f"/documents/{document}/status", json={"status": status}).raise_for_status()
    add(api, TERM.format("June 30, 2025"), name="expired.txt")
    add(api, name="undated.txt")
    add(api, TERM.format("June 30, 2025"), RENEWAL.replace("one (1) year", "[***] years"), name="redacted.txt")

    found = due(api, "2025-10-01")
    assert [each["filename"] for each in found["deadlines"]] == ["renewing.txt"]
    assert [each["filename"] for each in found["undetermined"]] == ["undated.txt", "redacted.txt"]
    assert (found["searched"], found["expired"], found["later"]) == (4, 1, 0)


def test_a_contract_that_runs_on_in_unusual_words_is_not_counted_as_expired(api):
    add(
        api,
        "Term. This Agreement begins on March 3, 2025 and shall continue for an initial term of one (1) year and "
        "indefinitely after that, until either party gives twelve (12) months' written notice.",
    )
    assert due(api, "2030-01-01")["expired"] == 0


def test_an_amendment_counts_once_it_is_linked_and_no_longer_a_draft(api):
    parent = renewing(api)
    words = "This Agreement begins on March 3, 2025 and expires on August 31, 2027."
    api.add("amendment.txt", AMENDMENT.format(words).encode())
    own = next(each for each in due(api, "2025-10-01")["deadlines"] if each["document_id"] == parent)
    assert own["term_end"] == "2026-02-28"
    assert own["notes"] == [
        "Expiry date: amendment.txt may amend renewing.txt, but it looks unsigned: confirm or dismiss that link."
        " If it applies, this is 31 August 2027."
    ]

    amendment = amend(api, parent, words)
    found = due(api, "2025-10-01")
    assert dates(found) == [("2027-08-31", "2027-07-02", None)]
    assert found["deadlines"][0]["citations"][0]["filename"] == "amendment.txt"

    api.put(f"/documents/{amendment}/status", json={"status": "draft"}).raise_for_status()
    assert dates(due(api, "2025-10-01")) == [("2026-02-28", "2025-12-30", None)]


def test_a_correction_counts(api):
    document = renewing(api)
    due(api, "2025-10-01")
    analysis = analyze(api, document)
    api.send_json(f"/analyses/{analysis['id']}/corrections", field="renewal_notice", value="90 days")
    assert dates(due(api, "2025-10-01")) == [("2026-02-28", "2025-11-30", None)]


def test_the_calendar_has_each_day_and_says_what_is_missing(api):
    name = "Alder Systems, Inc. – a, b; END:VEVENT"
    api.send_json(f"/documents/{renewing(api)}/corrections", field="title", value="a, b; END:VEVENT")
    api.put("/collections/default", json={"own_companies": ["Birch Foods"]}).raise_for_status()
    add(api, name="undated.txt")
    reply = api.get("/deadlines.ics", params={"as_of": "2025-10-01"})
    assert reply.headers["Content-Type"].startswith("text/calendar")
    notice, end, unknown = Calendar.from_ical(reply.content).walk("VEVENT")
    assert (notice.decoded("dtstart"), notice["summary"]) == (date(2025, 12, 30), f"Last day to give notice: {name}")
    assert "sixty (60) days" in notice["description"]
    assert len(notice.walk("VALARM")) == 2
    assert end.decoded("dtstart") == date(2026, 2, 28)
    assert "Alder Systems, Inc. – Master Services Agreement: No end date" in unknown["description"]


@pytest.mark.parametrize("query", [{"within": "soon"}, {"within": "-5d"}, {"within": "999y"}, {"as_of": "9999-12-31"}])
def test_a_bad_window_is_refused(api, query):
    assert api.get("/deadlines", params=query).status_code == 422


def test_the_portfolio_route_answers_from_the_deadlines(api):
    soon, late = (today() + timedelta(days=days) for days in (70, 300))
    renewing(api, f"{soon:%B %d, %Y}", "soon.txt")
    renewing(api, f"{late:%B %d, %Y}", "late.txt")
    add(api, TERM.format(f"{soon:%B %d, %Y}"), "Renewal. It does not renew automatically.", name="expires.txt")
    add(api, name="undated.txt")

    answer = api.ask_all("Which contracts renew in the next 90 days?")
    assert [(row["filename"], row["match"]) for row in answer["rows"] if row["selected"] is not False] == [
        ("soon.txt", "present"),
        ("undated.txt", "undetermined"),
    ]
    assert f"The last day to give notice is {soon - timedelta(days=60)}." in answer["answer"]
    assert api.ask_all("Which contracts expire in the next 90 days?")["present"] == 2
    assert api.ask_all("Which contracts renew in the next 5 days?")["outcome"] == "undetermined"


def test_notice_that_is_due_before_the_period_asked_about_has_not_passed(api, monkeypatch):
    renewing(api)
    monkeypatch.setattr(portfolio, "today", lambda: date(2025, 10, 1))
    assert "The last day to give notice is 2025-12-30." in api.ask_all("What renews in February?")["answer"]
