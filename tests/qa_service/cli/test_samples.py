import shlex
from datetime import date, datetime, timedelta

from qa_service.cli.client import Client
from qa_service.cli.samples import SUGGESTIONS, load_samples, review_samples, sample_files

TODAY = datetime.now().astimezone().date()
LATER = date(TODAY.year + 2, 2, 28)


def test_the_files_change_only_with_the_month():
    assert sample_files(date(2028, 2, 1)) == sample_files(date(2028, 2, 29)) != sample_files(date(2028, 3, 1))


def test_the_samples_show_deadlines_amendments_and_flags_and_never_pile_up(api):
    def stored():
        return {each["filename"]: each for each in api.get("/documents").json()["documents"]}

    def due(day):
        listing = api.get("/deadlines", params={"within": "90d", "as_of": str(day)}).json()
        return {each["filename"].partition("-")[0] for each in listing["deadlines"]}

    client, soon = Client(str(api.base_url)), {"alderpoint", "corvane", "larkhollow", "northmere", "tidewell"}
    loaded, first = load_samples(client, TODAY), stored()
    assert len(loaded) == len(first) - 2  # amendments are reviewed with their agreements
    review_samples(client, [first["larkhollow-marketing.md"]["id"]])
    api.wait_for_jobs()
    assert set(first) == set(sample_files(TODAY))
    assert load_samples(client, TODAY) == []
    assert due(TODAY) >= soon
    for name, days in (("brightwater-cloud-msa.pdf", "P60D"), ("meridale-packaging-supply.md", "P45D")):
        assert api.get(f"/documents/{first[name]['id']}/terms").json()["fields"]["payment_terms"]["value"] == days
    assert "LONG_PAYMENT_TERMS" in api.ask_all("Which flags are open?")["answer"]
    notice, renewing, paying = (shlex.split(each)[-1] for each in SUGGESTIONS)
    assert "ninety (90) days" in api.ask(first["brightwater-cloud-msa.pdf"]["id"], notice)["answer"]
    assert "forty-five (45) days" in api.ask(first["meridale-packaging-supply.md"]["id"], paying)["lead"]
    selected = {row["filename"].partition("-")[0] for row in api.ask_all(renewing)["rows"] if row["selected"]}
    assert selected & soon == soon - {"larkhollow"}

    edited = "quillon-audit-consulting.md"
    own = sample_files(TODAY)[edited].replace(b"$46,500", b"$50,000")
    api.post(f"/documents/{first[edited]['id']}/versions", files={"file": (edited, own)}).raise_for_status()
    load_samples(client, LATER)
    api.wait_for_jobs()
    assert {name: each["id"] for name, each in stored().items()} == {name: each["id"] for name, each in first.items()}
    assert api.get(f"/documents/{first[edited]['id']}/download").content == own
    assert due(LATER) & due(LATER - timedelta(days=27)) >= soon
    assert "meridale" not in due(LATER)  # it would end next month, but for its amendment
