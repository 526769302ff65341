"""Every route and MCP tool, with who may call it and a valid call. test_walk.py fails while one is missing.

A value in braces is filled from a place: a collection that the caller sees, one that is hidden, or one that does not
exist. `{seen}` and `{seen_table}` are always the caller's own, to try a hidden id beside a permitted one.
"""

from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files

from tests.qa_service.access.team import PASSWORD
from tests.qa_service.drafting.redlining import CLAUSES
from tests.qa_service.drafting.word_files import word_file


class Needs(IntEnum):
    NOTHING = 0
    LOGIN = 1
    READER = 2
    REVIEWER = 3
    COLLECTION_ADMIN = 4
    ADMINISTRATOR = 5


NOTHING, LOGIN, READER, REVIEWER, COLLECTION_ADMIN, ADMINISTRATOR = Needs


@dataclass(frozen=True)
class Call:
    route: str  # "GET /path/{as_declared}", or "TOOL name"
    needs: Needs
    json: dict | None = None
    query: dict | None = None
    form: dict | None = None
    files: dict | None = None
    path: dict | None = None  # values for the route's parameters, where a place has none by that name
    status: int | None = None  # for a permitted caller, where this call is no success
    varies: bool = False  # from one call to the next, as a history does


def each(route, needs, part, *variants, **options):
    return [Call(route, needs, **{part: variant}, **options) for variant in variants]


TEXT = {"file": ("draft.txt", b"1. Fees. The fees are due within 90 days.")}
PDF = {"file": ("draft.pdf", (files("qa_service") / "samples" / "brightwater-amendment-1.pdf").read_bytes())}
WORD = {"file": ("draft.docx", word_file(*CLAUSES))}
SHEET = {"file": ("register.csv", b"Title,Owner\nAmendment No. 7,Dana\n")}
EVERY = {"plan": '{"want": "list"}'}
OWNER = {"name": "owner"}
YAML = "rules:\n  - {id: LAW, title: Law, severity: low, require: {governing_law: stated}}\n"
LAW = {"question": "Which law governs?"}
TEXAS = {"field": "governing_law", "value": "Texas"}
COLUMNS = [{"kind": "field", "subject": "governing_law"}]
ONE, SOME, THERE = {"document_id": "{document_id}"}, {"document_ids": ["{document_id}"]}, {"collection": "{collection}"}
NEW_USER = {"name": "mallory", "password": PASSWORD}
ROLE = {"user": "outsider", "role": "admin", **THERE}
GROUP = {"group": "lawyers", "role": "reader", "collection": "default"}
ALICE, DEFAULT = {"name": "alice"}, {"name": "default"}
# Each takes another way through the code: a sweep, a name, a misspelt name, a comparison, flags, deadlines, a search.
QUESTIONS = [
    {"question": words}
    for words in (
        "Which contracts have a cap on liability?",
        "Which law governs the agreement with Kestrel Logistics?",
        "Which law governs the agreement with Kestrall Logistix?",
        "Compare the payment terms of Brightwater and Kestrel.",
        "Which flags are open?",
        "Why was Kestrel flagged?",
        "Which contracts expire in the next 20 years?",
        "Who loads the pallets?",
    )
]
SEARCHES = [{"query": "liability for pallets"}, {"query": "Kestrel delivery"}]
ABOUT_A_FLAG = [{"question": "Why was this flagged?"}, {"question": "How do our other contracts handle this?"}]
DOCUMENT, CONTRACT = "/documents/{document_id}", "/app/contracts/{document_id}"
AS_SEEN = {"document_id": "{seen}"}
TEMPLATE, REQUEST = "/templates/{template}", "/signing/{request_id}"
MARKDOWN = {"file": ("order.md", b"The fee is {{fee}}.")}
FEES = {"file": ("fees.csv", b"fee\n$5\n")}
SIGNERS = {"signers": [{"name": "Dana Reyes"}]}
CONSENT = {"typed": (None, "other.pdf"), "sha256": (None, "0")}
NO_LINK = {"token": "no-such-link"}

API = [
    Call("GET /health", NOTHING, varies=True),
    Call("GET /docs", NOTHING),
    Call("GET /docs/openapi.json", NOTHING),
    Call("GET /docs/{path}", LOGIN, path={"path": "other"}, status=404),
    Call("POST /login", NOTHING, {"name": "reader", "password": PASSWORD}, varies=True),
    Call("POST /login/link", LOGIN, status=409),
    Call("POST /login/code", NOTHING, {"code": "wrong"}, status=401),
    Call("GET /groups", ADMINISTRATOR),
    Call("PUT /groups", ADMINISTRATOR, GROUP),
    Call("GET /me", LOGIN),
    Call("GET /users", ADMINISTRATOR),
    Call("POST /users", ADMINISTRATOR, NEW_USER),
    Call("PATCH /users/{name}", ADMINISTRATOR, {"is_admin": True}, path={"name": "reader"}),
    Call("PUT /users/{name}/password", ADMINISTRATOR, {"password": PASSWORD}, path=ALICE),
    Call("GET /keys", LOGIN, varies=True),
    Call("POST /keys", LOGIN, {"label": "own"}, varies=True),
    Call("DELETE /keys/{key_id}", LOGIN, status=404),
    Call("GET /roles", LOGIN),
    Call("PUT /roles", COLLECTION_ADMIN, ROLE),
    Call("GET /collections", LOGIN),
    Call("PUT /collections/{name}", COLLECTION_ADMIN, {"own_companies": []}, path={"name": "{collection}"}),
    Call("POST /collections", ADMINISTRATOR, {"name": "other"}),
    Call("GET /collections/{name}", READER, path={"name": "{collection}"}),
    Call("PATCH /collections/{name}", ADMINISTRATOR, {"name": "other"}, path={"name": "{collection}"}),
    Call("DELETE /collections/{name}", ADMINISTRATOR, path={"name": "{collection}"}),
    Call("POST /documents/move", COLLECTION_ADMIN, SOME | THERE),
    Call("POST /documents/move", COLLECTION_ADMIN, {"document_ids": ["{seen}"], **THERE}),
    Call("POST /index/reembed", ADMINISTRATOR),
    *each("GET /audit", LOGIN, "query", {"limit": 1000}, {"limit": 1000, **ONE}, varies=True),
    Call("GET /audit/verify", ADMINISTRATOR),
    *each("GET /documents", LOGIN, "query", {}, {"name": "Kestrel"}),
    Call("GET /documents", READER, query=THERE),
    Call("POST /documents", REVIEWER, form=THERE, files=TEXT),
    Call("POST /documents/from-url", REVIEWER, {"url": "{own_url}/health", **THERE}),
    Call(f"GET {DOCUMENT}", READER),
    Call(f"PATCH {DOCUMENT}", REVIEWER, {"aliases": ["other"]}),
    Call(f"DELETE {DOCUMENT}", COLLECTION_ADMIN),
    Call(f"GET {DOCUMENT}/download", READER),
    Call(f"GET {DOCUMENT}/text", READER),
    Call(f"GET {DOCUMENT}/text", READER, query={"text_id": "{text}"}, path=AS_SEEN),
    Call(f"POST {DOCUMENT}/versions", REVIEWER, files=TEXT),
    Call(f"POST {DOCUMENT}/reprocess", REVIEWER),
    Call(f"GET {DOCUMENT}/split", READER),
    Call(f"POST {DOCUMENT}/split", REVIEWER, {}, status=422),
    Call(f"DELETE {DOCUMENT}/split", REVIEWER, status=404),
    Call(f"GET {DOCUMENT}/split/download", READER, status=404),
    *each(f"POST {DOCUMENT}/qa", READER, "json", LAW, {"question": "Which flags are open?"}),
    *each("POST /documents/qa-portfolio", LOGIN, "json", *QUESTIONS),
    *each("POST /documents/qa-portfolio", READER, "json", LAW | SOME, LAW | THERE),
    *each("POST /search", LOGIN, "json", *SEARCHES),
    *each("POST /search", READER, "json", {"query": "law", **SOME}, {"query": "law", **THERE}),
    Call(f"POST {DOCUMENT}/verify", READER, {"quotes": ["Harrowgate"]}),
    Call(f"POST {DOCUMENT}/verify", READER, {"quotes": ["Harrowgate"], "text_id": "{text}"}, path=AS_SEEN),
    Call(f"GET {DOCUMENT}/feedback", READER),
    Call(f"POST {DOCUMENT}/feedback", REVIEWER, {"absent": True, **LAW}),
    Call(f"DELETE {DOCUMENT}/feedback/{{feedback_id}}", REVIEWER),
    Call(f"POST {DOCUMENT}/analyze", REVIEWER, {}),
    Call("GET /analyses/{analysis_id}", READER),
    Call("POST /analyses/{analysis_id}/corrections", REVIEWER, TEXAS),
    Call(f"GET {DOCUMENT}/terms", READER),
    Call(f"POST {DOCUMENT}/corrections", REVIEWER, TEXAS),
    Call("DELETE /corrections/{correction_id}", REVIEWER),
    Call(f"GET {DOCUMENT}/review", READER),
    Call(f"POST {DOCUMENT}/decision", REVIEWER, {"decision": "approve"}),
    Call("GET /flags", LOGIN),
    *each("GET /flags", READER, "query", ONE, THERE),
    Call("GET /flags/{flag_id}", READER),
    *each("POST /flags/{flag_id}/qa", READER, "json", *ABOUT_A_FLAG),
    Call("POST /flags/{flag_id}/decision", REVIEWER, {"decision": "confirm"}),
    Call("GET /queue", LOGIN),
    Call("GET /queue", READER, query=THERE),
    Call("GET /playbooks", LOGIN),
    Call("GET /playbooks/{name}", LOGIN, path=DEFAULT),
    Call("GET /playbooks/{name}/agreement", LOGIN, path={"name": "vendor"}),
    Call("PUT /playbooks/{name}", ADMINISTRATOR, {"yaml": YAML}, path=DEFAULT),
    Call("POST /playbooks/preview", LOGIN, {"fields": {}}),
    Call(f"GET {DOCUMENT}/family", READER),
    Call("GET /links/proposals", LOGIN),
    Call("GET /links/proposals", READER, query=THERE),
    *each(f"PUT {DOCUMENT}/links/{{parent_id}}", REVIEWER, "path", {}, AS_SEEN, json={"relation": "amends"}),
    *each(f"DELETE {DOCUMENT}/links/{{parent_id}}", REVIEWER, "path", {}, AS_SEEN),
    Call(f"PUT {DOCUMENT}/status", REVIEWER, {"status": "ended"}),
    Call("GET /deadlines", LOGIN),
    Call("GET /deadlines", READER, query=THERE),
    Call("GET /deadlines.ics", LOGIN),
    Call("GET /deadlines.ics", READER, query=THERE),
    Call("GET /tables", LOGIN, varies=True),
    Call("POST /tables", READER, {"name": "own", "columns": COLUMNS, **SOME}, varies=True),
    Call("POST /tables", REVIEWER, {"name": "shared", "columns": COLUMNS, **THERE}),
    Call("GET /tables/{table_id}", READER),
    *each("GET /tables/{table_id}/export", READER, "query", {"format": "csv"}, {"format": "xlsx"}),
    Call("PATCH /tables/{table_id}", REVIEWER, {"name": "other"}),
    *each(
        "PATCH /tables/{table_id}",
        REVIEWER,
        "json",
        *({key: ["{document_id}"]} for key in ("document_ids", "add", "remove")),
        path={"table_id": "{seen_table}"},
    ),
    Call("DELETE /tables/{table_id}", REVIEWER),
    Call("POST /tables/{table_id}/retry", REVIEWER),
    *each(
        "POST /tables/{table_id}/cells/{document_id}/{column_id}",
        REVIEWER,
        "path",
        {},
        {"table_id": "{seen_table}"},
        {"table_id": "{seen_table}", **AS_SEEN},
        json={},
    ),
    Call("GET /register/terms", LOGIN),
    Call("POST /register/terms", ADMINISTRATOR, {"label": "Region"}),
    Call("PATCH /register/terms/{name}", ADMINISTRATOR, {"label": "Lead"}, path=OWNER),
    Call("POST /register/terms/{name}/retry", ADMINISTRATOR, path=OWNER),
    Call("DELETE /register/terms/{name}", ADMINISTRATOR, path=OWNER),
    Call("POST /register/import", LOGIN, files=SHEET),  # it reports each row that the caller may not enter
    Call("POST /register/import", REVIEWER, files=SHEET, form={"apply": "true", **THERE}),
    *each("GET /register/export", LOGIN, "query", {"format": "csv"}, {"format": "xlsx"}),
    Call("GET /register/export", READER, query=THERE),
    Call("POST /lint", LOGIN, files=TEXT),
    Call("POST /redline", LOGIN, files=PDF, form={"playbook": "vendor"}, varies=True),
    Call("POST /compare", READER, form={"old_document_id": "{document_id}"}, files={"new": TEXT["file"]}),
    Call("POST /compare", READER, form={"new_document_id": "{document_id}"}, files={"old": TEXT["file"]}),
    Call(f"POST {DOCUMENT}/lint", READER, {}),
    Call(f"POST {DOCUMENT}/compare", READER, {"old_version": 1}),
    Call(f"POST {DOCUMENT}/redline", REVIEWER, {}),
    Call("GET /templates", LOGIN),
    Call("GET /templates", READER, query=THERE),
    Call("POST /templates", REVIEWER, files=MARKDOWN, form=THERE),
    Call(f"GET {TEMPLATE}", READER),
    Call(f"GET {TEMPLATE}/download", READER),
    Call(f"DELETE {TEMPLATE}", COLLECTION_ADMIN),
    Call(f"POST {TEMPLATE}/preview", READER, {}),
    Call(f"POST {TEMPLATE}/fill", REVIEWER, {"values": {"fee": "$5"}}),
    Call(f"POST {TEMPLATE}/fill-many", REVIEWER, files=FEES),
    Call("POST /convert", LOGIN, files=MARKDOWN, varies=True),
    Call(f"GET {DOCUMENT}/pdf", READER, status=422),
    Call(f"POST {DOCUMENT}/convert", REVIEWER),
    Call(f"POST {DOCUMENT}/signing", REVIEWER, SIGNERS),
    Call("GET /signing", LOGIN),
    Call("GET /signing", READER, query=ONE),
    Call(f"GET {REQUEST}", READER),
    Call(f"GET {REQUEST}/download", READER),
    Call(f"POST {REQUEST}/signers/{{number}}/link", REVIEWER),
    Call(f"POST {REQUEST}/sign", READER, files=CONSENT, status=403),  # no walker is a signer
    Call(f"POST {REQUEST}/decline", READER, {}, status=403),
    Call(f"POST {REQUEST}/cancel", REVIEWER),
    Call("POST /signatures/verify", LOGIN, files=PDF),
    Call("POST /signatures/verify", READER, form=ONE, files={"allow_fetch": (None, "false")}),
    Call("GET /signatures/seal", LOGIN),
    Call("POST /redline/preview", LOGIN, files=WORD, form={"playbook": "vendor"}),
    Call(f"POST {DOCUMENT}/redline/preview", REVIEWER, {}),
    Call("GET /analyses/{analysis_id}/report.pdf", READER, varies=True),
    Call(f"GET {DOCUMENT}/negotiation", READER),
    Call(f"POST {DOCUMENT}/negotiation", REVIEWER, {}),
    Call(f"POST {DOCUMENT}/negotiation/rounds", REVIEWER, files=TEXT),
    Call(f"POST {DOCUMENT}/negotiation/reply/preview", REVIEWER, {}),
    Call(f"POST {DOCUMENT}/negotiation/reply", REVIEWER, {"replies_to": 1}),
    Call(f"POST {DOCUMENT}/negotiation/agreement", REVIEWER, {"round": 1, "name": "A name"}),
    Call(f"GET {DOCUMENT}/negotiation/agreed", READER, status=404),
    Call("POST /mcp", LOGIN, {}, status=400),
]

TABS = ("ask", "fields", "outline", "review", "risk", "lint", "details", "sign")
CHOSEN = {"ids": "{document_id}"}
NEW_PASSWORD = {"password": PASSWORD, "repeated": PASSWORD}
WORKSPACE = [
    Call("GET /", LOGIN),
    Call("GET /app/static/{file_path}", NOTHING, path={"file_path": "{static}/base.css"}),
    Call("HEAD /app/static/{file_path}", NOTHING, path={"file_path": "{static}/base.css"}),
    Call("GET /app/login", NOTHING),
    Call("POST /app/login", NOTHING, form={"name": "reader", "password": "wrong"}, status=401),
    Call("POST /app/logout", NOTHING),
    Call("GET /app/login/sso", NOTHING, status=404),
    Call("GET /app/login/sso/callback", NOTHING, status=404),
    Call("GET /app/account/code", LOGIN),
    Call("POST /app/account/code", LOGIN, varies=True),
    Call("POST /app/people/groups", ADMINISTRATOR, form=GROUP),
    Call("GET /app/account", LOGIN, varies=True),
    Call("POST /app/account/keys", LOGIN, form={"label": "own"}, varies=True),
    Call("POST /app/account/keys/{key_id}/revoke", LOGIN, status=404),
    Call("POST /app/account/password", LOGIN, form={"current": "wrong", **NEW_PASSWORD}, status=403),
    Call("GET /app/people", COLLECTION_ADMIN),
    Call("POST /app/people", ADMINISTRATOR, form=NEW_USER),
    Call("POST /app/people/first", ADMINISTRATOR, form=NEW_USER | NEW_PASSWORD),
    Call("POST /app/people/users/{name}", ADMINISTRATOR, form={"disabled": "true"}, path=ALICE),
    Call("POST /app/people/users/{name}/password", ADMINISTRATOR, form=NEW_PASSWORD, path=ALICE),
    Call("POST /app/people/roles", COLLECTION_ADMIN, form=ROLE),
    *each("GET /app", LOGIN, "query", {}, {"q": "kestrel"}, {"party": "Harrowgate"}, {"review": "flagged"}),
    Call("GET /app", READER, query=THERE),
    *each("GET /app/options", LOGIN, "query", {}, {"q": "kes"}),
    Call("GET /app/search", LOGIN, query={"q": "liability for pallets"}),
    Call("GET /app/links", LOGIN),
    Call("POST /app/chosen/review", REVIEWER, form=CHOSEN),
    Call("POST /app/chosen/status", REVIEWER, form=CHOSEN),
    Call("POST /app/chosen/table", LOGIN, form=CHOSEN),
    Call("POST /app/chosen/rows", LOGIN, form=CHOSEN, varies=True),
    Call("POST /app/chosen/move", COLLECTION_ADMIN, form=CHOSEN),
    Call("GET /app/move", COLLECTION_ADMIN, query=CHOSEN),
    Call("POST /app/move", COLLECTION_ADMIN, form=CHOSEN | THERE),
    Call("GET /app/collections", LOGIN),
    Call("POST /app/collections", ADMINISTRATOR, form={"collection": "other"}),
    Call("POST /app/collections/companies", COLLECTION_ADMIN, form=THERE),
    Call("POST /app/collections/rename", ADMINISTRATOR, form={"name": "other", **THERE}),
    Call("POST /app/collections/delete", ADMINISTRATOR, form=THERE),
    Call("GET /app/ask", LOGIN, varies=True),
    Call("GET /app/ask", LOGIN, query={"answer": "{answer}"}, status=404),
    Call("GET /app/overview", LOGIN),
    Call("POST /app/ask/plan", LOGIN, form=EVERY | {"term": "governing_law"}, varies=True),
    Call("POST /app/ask/export", LOGIN, form=EVERY, varies=True),
    Call("POST /app/ask/table", READER, form=EVERY | {"name": "All"} | THERE, varies=True),
    Call("POST /documents/qa-portfolio/export", LOGIN, json={"plan": {}, "format": "csv"}),
    Call("POST /app/ask", LOGIN, form=QUESTIONS[0], varies=True),
    Call("POST /app/ask", READER, form=LAW | THERE, varies=True),
    *(Call(f"GET {CONTRACT}", READER, query={"tab": tab}, varies=tab in ("ask", "details")) for tab in TABS),
    *each(
        f"GET {CONTRACT}",
        READER,
        "query",
        {"answer": "{answer}"},
        {"text": "{text}", "quote": "0-20"},
        {"tab": "review", "analysis": "{analysis_id}"},
        path=AS_SEEN,
        varies=True,
    ),
    Call(f"GET {CONTRACT}/viewer", READER, query={"view": "text"}),
    Call(f"GET {CONTRACT}/viewer", READER, query={"text": "{text}"}, path=AS_SEEN),
    *each(f"GET {CONTRACT}/pages/{{text}}/{{number}}", READER, "path", {}, {"text": "newest"}, AS_SEEN),
    *each(f"GET {CONTRACT}/marks", READER, "path", {}, AS_SEEN, query={"text": "{text}", "quote": "0-20"}),
    *each(f"GET {CONTRACT}/report", READER, "path", {}, AS_SEEN, query={"analysis": "{analysis_id}"}),
    Call(f"POST {CONTRACT}/ask", READER, form=LAW, varies=True),
    Call(f"POST {CONTRACT}/feedback", REVIEWER, form={"absent": "true", **LAW}),
    Call(f"POST {CONTRACT}/feedback/{{feedback_id}}/undo", REVIEWER),
    *each(f"GET {CONTRACT}/words/{{text}}/{{number}}", READER, "path", {}, AS_SEEN),
    *each(f"GET {CONTRACT}/selection", READER, "path", {}, AS_SEEN, query={"text": "{text}", "quote": "0-20"}),
    Call(f"GET {CONTRACT}/passages", READER, query={"q": "liability for pallets"}),
    Call(f"POST {CONTRACT}/aliases", REVIEWER, form={"aliases": "other"}),
    Call(f"POST {CONTRACT}/analyze", REVIEWER, form={"playbook": "default"}),
    Call(f"POST {CONTRACT}/decision", REVIEWER, form={"decision": "approve", "version": "1"}),
    Call(f"POST {CONTRACT}/delete", COLLECTION_ADMIN),
    Call(f"POST {CONTRACT}/corrections", REVIEWER, form=TEXAS),
    *each(f"POST {CONTRACT}/corrections/{{correction_id}}/keep", REVIEWER, "path", {}, AS_SEEN),
    *each(f"POST {CONTRACT}/corrections/{{correction_id}}/undo", REVIEWER, "path", {}, AS_SEEN),
    Call(f"POST {CONTRACT}/link", REVIEWER, form={"parent": "{parent_id}", "relation": "amends"}, path=AS_SEEN),
    Call(f"POST {CONTRACT}/split", REVIEWER, form={"pages": "1"}, status=422),
    Call(f"POST {CONTRACT}/join", REVIEWER, form={"discard_work": "false"}, status=404),
    Call(f"POST {CONTRACT}/redline", REVIEWER, form={"choice:LIABILITY_CAP": "keep"}),
    Call(f"GET {CONTRACT}/redline", REVIEWER),
    Call(f"POST {CONTRACT}/redline/preview", REVIEWER, form={"playbook": "vendor"}),
    Call(f"GET {CONTRACT}/negotiation", READER),
    Call(f"POST {CONTRACT}/negotiation", REVIEWER, form={"sender": "them"}),
    Call(f"POST {CONTRACT}/negotiation/rounds", REVIEWER, files=TEXT),
    Call(f"POST {CONTRACT}/negotiation/reply/preview", REVIEWER, form={"replies_to": "1"}),
    Call(f"POST {CONTRACT}/negotiation/reply", REVIEWER, form={"replies_to": "1"}),
    Call(f"POST {CONTRACT}/negotiation/agreement", REVIEWER, form={"round": "1", "name": "A name"}),
    Call(f"POST {CONTRACT}/status", REVIEWER, form={"status": "ended"}),
    Call(f"POST {CONTRACT}/versions", REVIEWER, files=TEXT),
    Call("GET /app/compare", READER, query={"old": "{parent_id}", "new": "{seen}"}),
    Call("GET /app/compare", READER, query={"old": "{seen}", "new": "{parent_id}"}),
    Call("GET /app/review", LOGIN),
    Call("GET /app/review", READER, query=THERE),
    Call("POST /app/flags/{flag_id}/ask", READER, form=ABOUT_A_FLAG[1], varies=True),
    Call("POST /app/flags/{flag_id}/decision", REVIEWER, form={"decision": "confirm"}),
    Call("GET /app/deadlines", LOGIN),
    Call("GET /app/deadlines", READER, query=THERE),
    Call("GET /app/deadlines.ics", LOGIN),
    Call("GET /app/deadlines.ics", READER, query=THERE),
    Call("GET /app/playbooks", LOGIN),
    Call("GET /app/playbooks/{name}", LOGIN, path={"name": "vendor"}),
    Call("GET /app/playbooks/{name}/rule", ADMINISTRATOR, path={"name": "vendor"}),
    Call("POST /app/playbooks/{name}/rule", ADMINISTRATOR, form={"replaces": "0"}, path={"name": "vendor"}),
    Call("GET /app/new-playbook", ADMINISTRATOR),
    Call("POST /app/playbooks", ADMINISTRATOR, form={"name": "other", "yaml": YAML}),
    Call("POST /app/playbook-check", LOGIN, form={"yaml": YAML}),
    Call("POST /app/playbook-preview", READER, form={"yaml": YAML, "contract": "{document_id}"}),
    Call("GET /app/templates", LOGIN),
    Call("POST /app/templates", REVIEWER, files=MARKDOWN, form=THERE),
    Call(f"GET /app{TEMPLATE}", READER),
    Call(f"POST /app{TEMPLATE}/preview", READER, form={"blank.fee": "$5"}),
    Call(f"POST /app{TEMPLATE}/fill", REVIEWER, form={"blank.fee": "$5"}),
    Call(f"POST /app{TEMPLATE}/fill-many", REVIEWER, files=FEES),
    Call(f"POST /app{TEMPLATE}/delete", COLLECTION_ADMIN),
    Call("GET /app/signing", LOGIN),
    Call(f"POST {CONTRACT}/signing", REVIEWER, form={"name": "Dana Reyes"}),
    Call(f"GET /app{REQUEST}", READER),
    Call(f"GET /app{REQUEST}/pages/{{number}}", READER, varies=True),
    Call(f"POST /app{REQUEST}/link", REVIEWER, query={"number": 1}),
    Call(f"POST /app{REQUEST}/sign", READER, files=CONSENT, status=403),
    Call(f"POST /app{REQUEST}/decline", READER, form={"reason": "No"}, status=403),
    Call(f"POST /app{REQUEST}/cancel", REVIEWER),
    Call("POST /app/verify", LOGIN, files=PDF),
    Call("POST /app/convert", LOGIN, files=MARKDOWN, varies=True),
    # What a live link opens is in tests/qa_service/signing/test_requests.py.
    *(Call(f"GET /app/sign/{{token}}{rest}", NOTHING, path=NO_LINK, status=404) for rest in ("", "/download")),
    Call("GET /app/sign/{token}/pages/{number}", NOTHING, path=NO_LINK, status=404),
    *(
        Call(f"POST /app/sign/{{token}}/{act}", NOTHING, path=NO_LINK, status=404, **body)
        for act, body in (("sign", {"files": CONSENT}), ("decline", {"form": {"reason": "No"}}))
    ),
    Call("GET /app/register", LOGIN),
    Call("POST /app/register/import", REVIEWER, files=SHEET, form=THERE),
    Call("POST /app/register/terms", ADMINISTRATOR, form={"label": "Region"}),
    Call("POST /app/register/terms/{name}", ADMINISTRATOR, form={"label": "Lead"}, path=OWNER),
    Call("POST /app/register/terms/{name}/retry", ADMINISTRATOR, path=OWNER),
    Call("POST /app/register/terms/{name}/delete", ADMINISTRATOR, path=OWNER),
    Call("GET /app/tables", LOGIN, varies=True),
    Call("GET /app/tables/new", LOGIN, query=CHOSEN),
    Call("POST /app/tables", READER, form={"name": "own", "field": "governing_law", **CHOSEN}, varies=True),
    Call("POST /app/tables", REVIEWER, form={"name": "shared", "field": "governing_law", **THERE}),
    Call("GET /app/tables/{table_id}", READER, query={"row": "{document_id}", "column": "{column_id}"}),
    Call("GET /app/tables/choose", LOGIN, query=CHOSEN, varies=True),
    Call("GET /app/tables/{table_id}/edit", REVIEWER),
    Call("POST /app/tables/{table_id}/rows", REVIEWER, form={"remove": "{document_id}"}),
    Call("POST /app/tables/{table_id}/sharing", REVIEWER, form={"shared": "true"}),
    Call("POST /app/tables/{table_id}", REVIEWER, form={"name": "other", "field": "governing_law"}),
    Call(
        "POST /app/tables/{table_id}/cell",
        REVIEWER,
        query={"row": "{document_id}", "column": "{column_id}"},
        form={"action": "confirm", "revision": "1"},
    ),
    Call("POST /app/tables/{table_id}/retry", REVIEWER),
    Call("POST /app/tables/{table_id}/delete", REVIEWER),
]

FLAG = {"flag_id": "{flag_id}"}
TOOLS = [
    *each("TOOL list_documents", LOGIN, "json", {}, {"name": "Kestrel"}),
    Call("TOOL list_documents", READER, THERE),
    Call("TOOL upload_document", REVIEWER, {"text": "Fees are due.", "filename": "a.txt", **THERE}),
    Call(
        "TOOL upload_document", REVIEWER, {"text": "Fees are due.", "filename": "a.txt", "version_of": "{document_id}"}
    ),
    Call("TOOL get_document", READER, ONE),
    Call("TOOL qa_document", READER, ONE | LAW),
    *each("TOOL qa_portfolio", LOGIN, "json", *QUESTIONS),
    *each("TOOL qa_portfolio", READER, "json", LAW | SOME, LAW | THERE),
    *each("TOOL search_documents", LOGIN, "json", *SEARCHES),
    *each("TOOL search_documents", READER, "json", {"query": "law", **SOME}, {"query": "law", **THERE}),
    Call("TOOL analyze_document", REVIEWER, ONE),
    *each("TOOL qa_flag", READER, "json", *(FLAG | question for question in ABOUT_A_FLAG)),
    Call("TOOL evaluate_rules_preview", READER, ONE),
    Call("TOOL list_pending_documents", LOGIN, {}),
    Call("TOOL list_pending_documents", READER, THERE),
    Call("TOOL list_escalated_documents", LOGIN, {}),
    Call("TOOL list_escalated_documents", READER, THERE),
    Call("TOOL submit_review_action", REVIEWER, {"action": "approve", **ONE}),
    Call("TOOL override_flag", REVIEWER, {"reason": "Agreed.", **FLAG}),
    Call("TOOL run_triage", LOGIN, {}),  # it reports each contract that the caller may not decide
    Call("TOOL run_triage", READER, THERE),
    Call("TOOL lint_document", READER, ONE),
    Call("TOOL compare_documents", READER, {"document_id": "{seen}", "old_document_id": "{parent_id}"}),
    Call("TOOL compare_documents", READER, {"document_id": "{parent_id}", "old_document_id": "{seen}"}),
    Call("TOOL get_negotiation", READER, ONE),
    Call("TOOL record_round", REVIEWER, ONE),
    Call("TOOL draft_reply", REVIEWER, ONE),
    Call("TOOL list_deadlines", LOGIN, {}),
    Call("TOOL list_deadlines", READER, THERE),
    Call("TOOL list_templates", LOGIN, {}),
    Call("TOOL list_templates", READER, {"template": "{template}"}),
    Call("TOOL fill_template", REVIEWER, {"template": "{template}", "values": {"fee": "$5"}}),
    Call("TOOL convert_document", REVIEWER, ONE),
    Call("TOOL prepare_signing", REVIEWER, ONE | SIGNERS),
    Call("TOOL verify_signatures", READER, ONE),
    Call("TOOL fetch_document", READER, ONE),
    Call("TOOL segment_clauses", READER, ONE),
    Call("TOOL verify_spans", READER, {"spans": [{"quote": "Harrowgate"}], **ONE}),
    Call("TOOL get_risk_taxonomy", LOGIN, {}),
]

NO_ID, A_DAY, NO_CHANNEL = (
    "00000000-0000-0000-0000-000000000001",
    {"kind": "end", "day": "2001-01-01"},
    {"name": "none"},
)
MAIL = {"host": "mail.invalid", "sender": "contracts@example.com", "security": "tls"}
CHANNEL = {"name": "legal", "kind": "email", "address": "legal@example.com", "collections": ["default"]}
ALERTS = [
    *each("GET /alerts", LOGIN, "query", {"within": "20y"}, {"within": "20y", "which": "unwatched"}, varies=True),
    Call("GET /alerts/preferences", LOGIN, varies=True),
    Call("PATCH /alerts/preferences", LOGIN, {"follows_all": True}, varies=True),
    Call("PATCH /alerts/preferences", READER, {"collections": ["{collection}"]}, varies=True),
    Call(f"GET {DOCUMENT}/alerts", READER, varies=True),
    Call(f"PUT {DOCUMENT}/follow", READER, varies=True),
    Call(f"DELETE {DOCUMENT}/follow", READER, varies=True),
    Call(f"POST {DOCUMENT}/acknowledgements", REVIEWER, A_DAY, status=409),
    Call(f"DELETE {DOCUMENT}/acknowledgements/{{kind}}/{{day}}", REVIEWER, path=A_DAY),
    Call("GET /alerts/questions", LOGIN, varies=True),
    Call("POST /alerts/questions", READER, {"plan": {}, **THERE}, varies=True),
    Call("DELETE /alerts/questions/{question_id}", LOGIN, path={"question_id": NO_ID}, status=404),
    Call("GET /alerts/feeds", LOGIN, varies=True),
    Call("POST /alerts/feeds", READER, THERE, varies=True),
    Call("DELETE /alerts/feeds/{feed_id}", LOGIN, path={"feed_id": NO_ID}, status=404),
    Call("GET /calendar/{token}/deadlines.ics", NOTHING, path=NO_LINK, status=404),
    Call("GET /alerts/deliveries", LOGIN),
    Call("GET /app/alerts", LOGIN, varies=True),
    Call("POST /app/alerts/preferences", LOGIN, form={"lead_days": "730", "follows_all": "true"}, varies=True),
    Call(f"POST {CONTRACT}/follow", READER, form={"following": "true"}, varies=True),
    Call(f"POST {CONTRACT}/acknowledge", REVIEWER, form=A_DAY, status=409),
    Call("POST /app/alerts/questions", READER, form={**EVERY, **LAW, **THERE, "needs_its_plan": "true"}, varies=True),
    Call("POST /app/alerts/questions/{question_id}/remove", LOGIN, path={"question_id": NO_ID}, status=404),
    Call("POST /app/alerts/feeds", READER, form=THERE, varies=True),
    Call("POST /app/alerts/feeds/{feed_id}/revoke", LOGIN, path={"feed_id": NO_ID}, status=404),
    Call("TOOL list_alerts", LOGIN, {"within": "20y"}, varies=True),
    Call("TOOL follow_contract", READER, ONE, varies=True),
    Call("PUT /alerts/mail-server", ADMINISTRATOR, MAIL),
    Call("POST /app/alerts/mail-server", ADMINISTRATOR, form=MAIL),
    Call("POST /alerts/channels", ADMINISTRATOR, CHANNEL),
    Call("POST /app/alerts/channels", ADMINISTRATOR, form={**CHANNEL, "lead_days": "7"}),
    Call("PATCH /alerts/channels/{name}", ADMINISTRATOR, {}, path=NO_CHANNEL),
    Call("POST /app/alerts/channels/{name}", ADMINISTRATOR, form={"lead_days": "7"}, path=NO_CHANNEL),
    Call("PATCH /alerts/people/{name}", ADMINISTRATOR, {"email": "a@example.com"}, path=ALICE),
    Call("POST /app/alerts/people/{name}", ADMINISTRATOR, form={"email": "a@example.com"}, path=ALICE),
    *(
        Call(route, ADMINISTRATOR, path=NO_CHANNEL)
        for route in (
            *("GET /alerts/channels", "DELETE /alerts/channels/{name}", "POST /alerts/channels/{name}/test"),
            *("DELETE /alerts/mail-server", "POST /alerts/people/{name}/test", "POST /alerts/send"),
            *("GET /app/alerts/channels", "POST /app/alerts/channels/{name}/remove", "POST /app/alerts/send"),
            *("POST /app/alerts/channels/{name}/test", "POST /app/alerts/mail-server/remove"),
        )
    ),
]

CALLS = [*API, *WORKSPACE, *TOOLS, *ALERTS]
