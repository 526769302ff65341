"""A contract is deleted between each two statements of a request in turn."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest
from sqlalchemy import event
from structlog.contextvars import get_contextvars

from qa_service.actors.actor import LOCAL_USER
from qa_service.archive.deleting import delete_document
from tests.qa_service.review.reviewing import LAW, PAYMENT, add, analyze

REQUEST = "interrupted"
WRITES = re.compile("^UPDATE|FOR (NO KEY )?UPDATE|pg_(try_)?advisory")


@contextmanager
def deleting_before(runtime, number, document):
    """Yields the request's statements. The deletion comes before one of them, until the request takes a lock."""
    statements = []

    def before(connection, cursor, statement, *_):
        if get_contextvars().get("request_id") != REQUEST:
            return
        if len(statements) == number and not any(map(WRITES.search, statements)):
            with ThreadPoolExecutor(1) as apart:
                apart.submit(delete_document, runtime, LOCAL_USER, document).result()
        statements.append(statement)

    runtime.shelf.clear()
    event.listen(runtime.database, "before_cursor_execute", before)
    try:
        yield statements
    finally:
        event.remove(runtime.database, "before_cursor_execute", before)


def replies(api, runtime, path, body=None, *, analysed=False):
    for number in count():
        document = add(api, f"Payment. {PAYMENT}", f"Governing Law. {LAW}", name="leaving.txt")
        analysis = analyze(api, document)["id"] if analysed else None
        address = path.format(document=document, analysis=analysis)
        with deleting_before(runtime, number, document) as statements:
            reply = api.request("POST" if body else "GET", address, json=body, headers={"X-Request-ID": REQUEST})
        if api.delete(f"/documents/{document}").is_success:
            assert number > 1, statements
            return
        yield reply


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/deadlines", None),
        ("/search", {"query": "governing law"}),
        ("/documents/qa-portfolio", {"question": "Which contracts have a governing law clause?"}),
    ],
)
def test_the_other_contracts_are_still_served_during_a_deletion(api, runtime, path, body):
    add(api, name="staying.txt")
    for reply in replies(api, runtime, path, body):
        assert reply.status_code == 200, reply.text
        assert "staying.txt" in reply.text
        if number := reply.json().get("audit_event"):
            kept = api.get("/app/ask", params={"answer": number}).text
            assert ("staying.txt" in kept, "leaving.txt" in kept) == (True, False)


@pytest.mark.parametrize(
    ("path", "analysed"),
    [
        ("/documents/{document}", False),
        ("/app/contracts/{document}?tab=details", False),
        ("/analyses/{analysis}", True),
    ],
)
def test_a_contract_that_is_being_deleted_is_shown_or_not_found(api, runtime, path, analysed):
    assert {reply.status_code for reply in replies(api, runtime, path, analysed=analysed)} <= {200, 404}
