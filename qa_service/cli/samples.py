"""Loads the invented contracts of `pincite serve --samples`, through the API like any others.

Those in samples/dated have their dates counted from the present month, so that some deadline is always near.
"""

import re
from datetime import date
from pathlib import Path

from dateutil.relativedelta import relativedelta
from jinja2 import StrictUndefined, Template

from qa_service.cli.client import Client, Json

COLLECTION = "samples"
SUGGESTIONS = (
    f'ask --collection {COLLECTION} brightwater-cloud-msa "How much notice is needed to stop renewal?"',
    f'ask --collection {COLLECTION} "Which contracts renew in the next 90 days?"',
    f'ask --collection {COLLECTION} meridale-packaging-supply "When must we pay?"',
)

_FOLDER = Path(__file__).parents[1] / "samples"
_OWN_COMPANY = "Harrowgate Foods, Inc."
# It has blank signature lines, so it would wait for a person.
_AMENDMENT, _AMENDED = "brightwater-amendment-1.pdf", "brightwater-cloud-msa.pdf"
_DATE = re.compile(rb"[A-Z][a-z]+ \d{1,2}, \d{4}")


def sample_files(today: date) -> dict[str, bytes]:
    """The same bytes on every day of a month."""

    def day(months_ahead: int, number: int) -> str:
        """Day 31 is any month's last."""
        when = today + relativedelta(months=months_ahead, day=number)
        return f"{when:%B} {when.day}, {when.year}"

    def dated(path: Path) -> bytes:
        template = Template(path.read_text(encoding="utf-8"), undefined=StrictUndefined, keep_trailing_newline=True)
        return str(template.render(day=day)).encode()

    fixed = {path.name: path.read_bytes() for path in sorted(_FOLDER.glob("[a-z]*.*"))}
    return fixed | {path.name: dated(path) for path in sorted(_FOLDER.glob("dated/*.md"))}


def load_samples(client: Client, today: date) -> list[str]:
    """Returns the ids of the agreements that are new or have new dates. What a user has changed is left alone."""
    collections = client.get("/collections")["collections"]
    if not any(each["name"].lower() == COLLECTION and each["own_companies"] for each in collections):
        client.request("PUT", f"/collections/{COLLECTION}", json={"own_companies": [_OWN_COMPANY]})
    stored = {each["filename"]: each for each in client.every("documents", "/documents", collection=COLLECTION)}
    loaded = {}
    for name, data in sample_files(today).items():
        if name not in stored or _has_other_dates(client, stored[name], data):
            path = f"/documents/{stored[name]['id']}/versions" if name in stored else "/documents"
            form = {} if name in stored else {"collection": COLLECTION}
            if not (sent := client.request("POST", path, files={"file": (name, data)}, data=form))["duplicate"]:
                loaded[name] = sent
    if _AMENDMENT in loaded and (amended := (stored | loaded).get(_AMENDED)):
        link = f"/documents/{loaded[_AMENDMENT]['id']}/links/{amended['id']}"
        client.request("PUT", link, json={"relation": "amends"})
    return [each["id"] for name, each in loaded.items() if "amendment" not in name]


def review_samples(client: Client, document_ids: list[str]) -> None:
    """So that there are flags to see. Not with a model, whose calls someone pays for."""
    if client.get("/health")["engine"] == "local":
        for document_id in document_ids:
            client.post(f"/documents/{document_id}/analyze")


def _has_other_dates(client: Client, stored: Json, data: bytes) -> bool:
    if not stored["filename"].endswith(".md"):
        return False
    old = client.download(f"/documents/{stored['id']}/download")
    return old != data and _DATE.sub(b"", old) == _DATE.sub(b"", data)
