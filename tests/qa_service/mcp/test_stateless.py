import socket

import httpx

from qa_service.agents import protocol
from tests.qa_service.cli.command import Pincite
from tests.qa_service.mcp.assistant import over_http
from tests.scripted_model import ScriptedModel

WORDS = "Zanzibar Quince Ltd shall pay a fee."
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def test_the_stateless_server_keeps_nothing_and_limits_each_address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, home, log = f"http://127.0.0.1:{port}", tmp_path / "home", tmp_path / "log"
    with ScriptedModel() as model, log.open("w") as stderr, httpx.Client(base_url=url) as http:
        pincite = Pincite(PINCITE_HOME=home, PINCITE_LOG_LEVEL="debug", PINCITE_PARSERS=1, **model.environment)
        server = pincite.start("serve", "--stateless", "--port", str(port), stderr=stderr)
        try:
            assert f"{url}/mcp" in server.stdout.readline(), log.read_text()
            with over_http(url) as assistant:
                tools = assistant.tools()
                assert set(tools) == set(protocol.KEEPING_NOTHING)
                assert not any("document_id" in tool.input_schema["properties"] for tool in tools.values())
                assert assistant.call("segment_clauses", text=WORDS)["clauses"][0]["text"] == WORDS
                assert assistant.call("verify_spans", text=WORDS, spans=[{"quote": "a fee"}])["all_verified"]
                assert "document_id" not in assistant.refusal("segment_clauses")
                assistant.refusal("verify_spans", text=WORDS, spans=WORDS)
                assistant.refusal("upload_document", text=WORDS)
            for malformed in (PING | {"method": "tools/call", "params": {"arguments": WORDS}}, {"text": WORDS}):
                assert "error" in http.post("/mcp", json=malformed).json()
            assert http.get("/documents").status_code == 404
            assert http.post("/mcp", json=PING, headers={"Origin": "https://other.example"}).status_code == 403

            stranger = {"X-Forwarded-For": "203.0.113.7"}  # as a proxy on this machine reports a caller
            replies = [http.post("/mcp", json=PING, headers=stranger) for _ in range(61)]
            assert [reply.status_code for reply in replies] == [200] * 60 + [429]
            assert 0 < int(replies[-1].headers["Retry-After"]) <= 3600
            assert http.post("/mcp", json=PING).status_code == 200
            assert http.get("/health", headers=stranger).json()["status"] == "ok"
        finally:
            server.terminate()
            printed = server.communicate(timeout=60)[0]
        assert "Zanzibar" not in printed + log.read_text()
        assert not model.requests
        assert not home.exists()
