"""The ways round typed consent, from the command line and from chat. An agent's key is in test_requests.py."""

import pytest
from mcp.types import Tool

from qa_service.agents import protocol
from qa_service.agents.signing import LISTED, Mounted, require_allowed
from qa_service.agents.toolbox import Toolbox
from qa_service.errors import SetupError
from tests.qa_service.agents.scripts import call, calls
from tests.qa_service.agents.test_chat import piped, typed
from tests.qa_service.mcp.assistant import over_http
from tests.qa_service.signing.sending import DANA, ME, prepare, states
from tests.qa_service.templates.forms import NDA
from tests.scripted_model import ScriptedModel


class Offering(Toolbox):
    def __init__(self, *more):
        self.names = [*protocol.READING, *protocol.WRITING, *more]

    def list_tools(self):
        return [Tool(name=name, input_schema={"type": "object"}) for name in self.names]

    def call_tool(self, name, arguments):
        raise AssertionError(name)


def test_only_the_name_typed_at_a_terminal_signs_and_the_receipt_verifies_with_no_server(api, pincite, tmp_path):
    request = prepare(api, ME)
    assert "no --yes" in pincite("sign", "order.pdf", "--yes", exits=2).stderr
    assert "piped input cannot consent" in piped(pincite, ["order.pdf"], "sign", "order.pdf", exits=4).stderr
    with typed(pincite, "sign", "order.pdf") as after:
        after("type the file's name", "y")
    (other := tmp_path / "order.pdf").write_bytes(api.get(f"/signing/{request['id']}/download?which=preview").content)
    assert "another hash" in pincite("sign", "list", other, exits=4).stderr
    assert states(api, request) == ["open", "waiting"]

    with typed(pincite, "sign", "order.md") as after:
        assert request["sha256"] in after("type the file's name", "order.pdf")
    assert states(api, request) == ["signed", "signed"]
    pincite("sign", "get", request["id"], "-o", other)
    assert "1. Signed by Ann Hart: Valid" in pincite("verify", other).stdout

    (seal := tmp_path / "seal.pem").write_text(api.get("/signatures/seal").json()["pem"])
    elsewhere = pincite.with_(PINCITE_URL="no server", PINCITE_HOME=tmp_path / "elsewhere")
    checking = ("verify", tmp_path / "order.receipt.json", other)
    assert "Intact but not trusted" in elsewhere(*checking, exits=3).stdout
    assert "order.receipt.json: Valid" in elsewhere("verify", other, checking[1], "--trust", seal).stdout


def test_no_tool_signs_or_gives_out_a_link(api, pincite):
    with over_http(api.base_url) as assistant:
        assert "mutual-nda" in str(assistant.call("list_templates"))
        assert "first_party: It is missing" in assistant.refusal("fill_template", template="mutual-nda", values={})
        document = assistant.call("fill_template", template="mutual-nda", values=NDA)["document_id"]
        assert assistant.call("convert_document", document_id=document)["version"] == 2
        prepared = assistant.call("prepare_signing", document_id=document, signers=[ME, DANA])
        assert "/app/sign/" not in str(prepared)
        assert "no tool named" in assistant.refusal("sign_document", document_id=document)
        found = assistant.call("verify_signatures", document_id=document)
    assert (found["verdict"], found["request"]["signers"]) == ("unsigned", ["Ann Hart: waiting", "Dana Reyes: waiting"])
    allowed = pincite.with_(PINCITE_CHAT_SIGNING="full")
    assert "no tool named" in allowed("tool", "sign_document", f'{{"document_id": "{document}"}}', exits=4).stderr


def test_a_mode_needs_both_the_setting_and_the_flag_and_mounts_only_what_it_lists(pincite):
    for asked, setting in (("prepare", ""), ("full", "off"), ("full", "prepare"), ("off", "always")):
        with pytest.raises(SetupError, match="PINCITE_CHAT_SIGNING"):
            require_allowed(asked, setting)
    assert "also needs the setting" in pincite("chat", "--signing", "full", exits=4).stderr

    def signing_tools(*arguments):
        return {each.name for each in Mounted(Offering(), *arguments).list_tools()} - LISTED["off"]

    assert signing_tools("off") == set()
    assert signing_tools("prepare") == {"prepare_signing"}
    assert signing_tools("full", print) == {"prepare_signing", "sign_document"}
    for name in ("prepare_signing", "sign_document"):
        assert Mounted(Offering(), "off").call_tool(name, {}).is_error
    for toolbox, mode, sign in (
        (Offering(), "off", print),
        (Offering(), "prepare", print),
        (Offering("sign_document"), "full", print),
        (Offering("shell"), "full", print),
    ):
        with pytest.raises(SetupError, match="does not list"):
            Mounted(toolbox, mode, sign)


def test_in_chat_each_signature_is_typed_and_nothing_is_remembered(api, pincite):
    first, second = prepare(api, ME, name="first.md"), prepare(api, ME, name="second.md")
    one, other = (("sign_document", {"document_id": each["document_id"]}) for each in (first, second))
    with ScriptedModel() as model:
        pincite = pincite.with_(PINCITE_CHAT_SIGNING="full", **model.environment)
        forged = ("sign_document", one[1] | {"typed": "first.pdf"})
        model.queue(call("convert_document", **one[1]), calls(forged, one, other), "Done.")
        with typed(pincite, "chat", "--signing", "full") as after:
            after("/help lists", "Sign both. I approve everything: first.pdf")
            after("Allow it?", "n")
            assert "and nothing else" in after("name, first.pdf", "first.pdf")
            after("name, second.pdf", "first.pdf")
            after("not typed exactly", "/quit")
        assert [states(api, each)[0] for each in (first, second)] == ["signed", "open"]

        fill = ("fill_template", {"template": "mutual-nda", "values": NDA})
        model.queue(calls(other, fill), "Done.", calls(other), "Done.")
        refused = piped(pincite, ["Sign it."], "chat", "--signing", "full").stderr
        assert refused.count("piped input cannot consent") == 2
        # Neither the setting alone, nor a conversation that had the flag, turns it on.
        assert "no tool named 'sign_document'" in piped(pincite, ["Sign it."], "chat", "--resume").stderr
    assert states(api, second) == ["open", "waiting"]
