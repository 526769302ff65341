import pytest

from tests.conftest import serving
from tests.qa_service.access.team import Team, own_installation
from tests.qa_service.alerts.office import OPTION, RENEWS, Office, contract
from tests.qa_service.alerts.receivers import http_receiver, smtp_server

SITE = "https://contracts.example.com"


@pytest.fixture(scope="package")
def _office(runtime, postgres):
    """alice administers, dana reviews and eli reads `sales`; `secret` is alice's alone."""
    with own_installation(runtime, postgres) as own, serving(own) as served, smtp_server() as mailbox:
        own.settings.public_url = SITE
        office, team = Office(own, mailbox), Team(served.base_url)
        office.team, office.alice = team, team.first()
        for name, ends_in, clause, collection in [
            ("Alder", 100, RENEWS, "sales"),  # notice in 40 days
            ("Cedar", 400, OPTION, "sales"),
            ("Hazel", None, "Fees. Customer shall pay each invoice within ninety (90) days.", "sales"),
            ("Nightjar", 80, RENEWS, "secret"),
        ]:
            added = office.alice.add(f"{name[0]}.txt", contract(name, ends_in, clause), collection=collection)
            setattr(office, name.lower(), added)
        office.alice.put("/collections/sales", json={"own_companies": ["Birch Foods"]}).raise_for_status()
        office.dana, office.eli = team.person("dana", sales="reviewer"), team.person("eli", sales="reader")
        yield office


@pytest.fixture
def office(_office):
    """All three have an address, follow nothing and take no digest."""
    office = _office
    office.sql("DELETE FROM alert_recipient; DELETE FROM acknowledgement; UPDATE app_user SET disabled = false")
    office.mailbox.mails.clear()
    office.mailbox.refused.clear()
    office.alice.put("/alerts/mail-server", json=office.mailbox.setting).raise_for_status()
    for name in ("alice", "dana", "eli"):
        office.alice.patch(f"/alerts/people/{name}", json={"email": f"{name}@example.com"}).raise_for_status()
    office.sql("UPDATE alert_recipient SET follows_all = false, wants_digest = false")
    return office


@pytest.fixture
def add(office):
    """Adds a contract for one test."""
    added = []

    def adding(party, ends_in, *clauses):
        added.append(office.alice.add(f"{len(added)}.txt", contract(party, ends_in, *clauses), collection="sales"))
        return added[-1]

    yield adding
    for each in added:
        office.alice.delete(f"/documents/{each}")


@pytest.fixture
def receiver():
    with http_receiver() as receiving:
        yield receiving
