"""The steps of a signing, over HTTP."""

from tests.qa_service.signatures.papers import CONTRACT

ME, DANA = {"name": "Ann Hart", "user": "me"}, {"name": "Dana Reyes"}


def prepare(client, *signers, name="order.md", **form):
    document = client.add(name, f"{CONTRACT}\n{name}".encode(), **form)
    return client.send_json(f"/documents/{document}/signing", signers=list(signers))


def consent(request, **changes):
    typed = {"typed": request["filename"], "sha256": request["sha256"]} | changes
    return {name: value if isinstance(value, tuple) else (None, value) for name, value in typed.items()}


def sign(client, request, **changes):
    return client.post(f"/signing/{request['id']}/sign", files=consent(request, **changes))


def link(client, request, number=2):
    return client.send_json(f"/signing/{request['id']}/signers/{number}/link")["path"]


def states(client, request):
    now = client.get(f"/signing/{request['id']}").json()
    return [now["state"], *(each["state"] for each in now["signers"])]
