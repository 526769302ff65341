"""Makes the calls of surface.py, and fills the collections that they are aimed at."""

import json
import re
from io import BytesIO
from typing import NamedTuple
from uuid import uuid4
from zipfile import ZipFile

from qa_service.web.rendering import STATIC_PATH

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_IDS = (
    *("document_id", "parent_id", "text", "analysis_id", "flag_id", "table_id", "column_id"),
    *("key_id", "feedback_id", "correction_id", "template", "request_id"),
)
_OF_THE_MOMENT = re.compile(r'"audit_event": ?\d+|DTSTAMP:\w+')


class Reply(NamedTuple):
    status: int
    text: str


def is_aimed(call):
    """Whether it names anything of a place."""
    route = _PLACEHOLDER.sub(lambda name: (call.path or {}).get(name[1], name[0]), call.route)
    return not {*_IDS, "collection", "answer"}.isdisjoint(
        _PLACEHOLDER.findall(str([route, call.json, call.query, call.form]))
    )


class Walker:
    def __init__(self, client, seen, assistant=None):
        self._client, self._assistant = client, assistant
        self._constants = {
            "seen": seen["document_id"],
            "seen_table": seen["table_id"],
            "number": "1",
            "own_url": str(client.base_url).rstrip("/"),
            "static": STATIC_PATH.rpartition("/")[2],
        }

    def make(self, call, place):
        """The place's own ids are taken out of the reply, which may repeat what was asked for."""
        values = self._constants | place
        method, route = call.route.split()
        body, query, form, path = _filled([call.json, call.query, call.form, call.path or {}], values)
        if method == "TOOL":
            status, text = self._use_tool(route, body)
        else:
            reply = self._client.request(
                method, _filled(route, values | path), json=body, params=query, data=form, files=call.files
            )
            while reply.next_request:
                reply = self._client.send(reply.next_request)
            status, text = reply.status_code, f"{reply.headers.get('Content-Disposition')} {_words_in(reply.content)}"
        for name in (*_IDS, "collection"):
            text = text.replace(place[name], f"<{name}>")
        return Reply(status, _OF_THE_MOMENT.sub("", text))

    def _use_tool(self, name, arguments):
        result = self._assistant.result(name, **arguments)
        text = result.content[0].text
        return (403 if "This needs the" in text else 404) if result.is_error else 200, text


def _filled(template, values):
    return json.loads(_PLACEHOLDER.sub(lambda name: values[name[1]], json.dumps(template)))


def _words_in(content):
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as workbook:
            content = b"".join(workbook.read(name) for name in workbook.namelist() if name.startswith("xl/"))
    return content.decode(errors="replace")


def nowhere():
    return {name: str(uuid4()) for name in _IDS} | {"collection": "nowhere", "answer": "999999"}


def furnish(admin, collection, sample, amendment, code_name):
    """A collection with some of everything that could give a contract away. `code_name` is in all that is typed."""
    contract = admin.add(sample, collection=collection)
    linked = admin.add(f"{code_name}-amendment-7.txt", amendment, collection=collection)
    admin.add(f"{code_name}-amendment-8.txt", amendment.replace("NO. 7", "NO. 8"), collection=collection)  # proposed
    admin.put(f"/documents/{linked}/links/{contract}", json={"relation": "amends"}).raise_for_status()
    admin.patch(f"/documents/{contract}", json={"aliases": [f"Project {code_name}"]}).raise_for_status()
    admin.put(f"/collections/{collection}", json={"own_companies": [f"{code_name} Ltd"]}).raise_for_status()
    admin.put(f"/documents/{contract}/status", json={"status": "signed"}).raise_for_status()
    terms = admin.send_json(f"/documents/{contract}/corrections", field="renewal_term", value="P2Y", reason=code_name)
    analysis = admin.send_json(f"/documents/{contract}/analyze", playbook="vendor")
    flag = next(each for each in analysis["findings"] if each["status"] != "meets")
    admin.send_json(f"/flags/{flag['id']}/decision", decision="confirm", reason=code_name)
    admin.send_json(f"/documents/{contract}/decision", decision="escalate", reason=code_name)
    admin.send_json(f"/documents/{contract}/negotiation", perspective="Harrowgate", sent_by=code_name)
    columns = [{"kind": "field", "subject": "governing_law"}, {"kind": "question", "subject": f"Who is {code_name}?"}]
    table = admin.send_json("/tables", name=code_name, columns=columns, collection=collection)
    feedback = admin.send_json(f"/documents/{contract}/feedback", question=f"Who pays {code_name}?", absent=True)
    order = {"file": (f"{code_name}.md", f"{code_name} pays {{{{fee}}}}.")}
    template = admin.post("/templates", files=order, data={"collection": collection}).json()
    request = admin.send_json(f"/documents/{contract}/signing", signers=[{"name": code_name}])
    admin.wait_for_jobs()
    return {
        "collection": collection,
        "document_id": contract,
        "parent_id": linked,
        "text": analysis["text_id"],
        "analysis_id": analysis["id"],
        "flag_id": flag["id"],
        "table_id": table["id"],
        "column_id": table["columns"][0]["id"],
        "feedback_id": feedback["id"],
        "correction_id": terms["corrections"][0]["id"],
        "template": template["id"],
        "request_id": request["id"],
        "key_id": admin.send_json("/keys", label=code_name)["id"],
        "answer": str(admin.ask(contract, f"Which law governs {code_name}?")["audit_event"]),
    }
