"""A team with a few contracts whose dates are counted from today, and a clock that the tests turn."""

from datetime import datetime, time, timedelta

from sqlalchemy import text

from qa_service.alerts.rounds import run_round
from qa_service.register.current import settle
from qa_service.register.deadlines.service import today

RENEWS = (
    "Renewal. This Agreement renews automatically for successive periods of one (1) year unless either party gives"
    " written notice of non-renewal at least sixty (60) days before the end of the then-current term."
)
OPTION = (
    "Option. Customer has the option to renew this Agreement for one further year by giving written notice at least"
    " sixty (60) days before the end of the term."
)


def day(ahead):
    return str(today() + timedelta(days=ahead))


def contract(party, ends_in, *clauses):
    end = today() + timedelta(days=ends_in or 0)
    term = [f"Term. This Agreement begins on March 3, 2025 and expires on {end:%B} {end.day}, {end.year}."]
    opening = (
        "SUPPLY AGREEMENT\n\nThis Supply Agreement (this “Agreement”) is made as of March 3, 2025 between"
        f" {party}, Inc., a Delaware corporation (“Supplier”), and Birch Foods LLC (“Customer”)."
    )
    numbered = (f"{at}. {each}" for at, each in enumerate([*term * bool(ends_in), *clauses], 1))
    return "\n\n".join([opening, *numbered]).encode()


class Office:
    def __init__(self, runtime, mailbox):
        self.runtime, self.mailbox = runtime, mailbox

    def sql(self, statement):
        with self.runtime.database.begin() as connection:
            result = connection.execute(text(statement))
            return result.all() if result.returns_rows else None

    def round(self, ahead=0, hour=8, minute=0):
        """With no worker here, the terms are stored first."""
        settle(self.runtime, most=None)
        return run_round(
            self.runtime, datetime.combine(today() + timedelta(days=ahead), time(hour, minute)).astimezone()
        )

    def mail(self, ahead=0, hour=8, minute=0):
        self.round(ahead, hour, minute)
        return self.mailbox.take()
