from click.testing import CliRunner

from qa_service.cli.main import main
from tests.qa_service.alerts.office import day


def test_alerts_are_set_up_and_acted_on_from_the_command_line(office, receiver, tmp_path):
    environment = {"PINCITE_URL": office.team.url, "PINCITE_API_KEY": office.alice.key, "PINCITE_HOME": str(tmp_path)}

    def pincite(*arguments, typed=None, exits=0):
        result = CliRunner().invoke(main, arguments, input=typed, env=environment)
        assert result.exit_code == exits, result.output
        return result.output

    port = str(office.mailbox.setting["port"])
    pincite("channel", "mail", "127.0.0.1", "--port", port, "--security", "none", "--from", "contracts@example.com")
    assert "The test was sent." in pincite("channel", "person", "alice", "boss@example.com", "--test")
    added = pincite("channel", "add", "erp", "webhook", "--collection", "sales", typed=f"http://{receiver.host}/in\n")
    assert "whsec_" in added
    assert "secret" in pincite("channel", "change", "erp", "--collection", "secret", "--no-digest")
    receiver.status = 500
    assert "answered 500" in pincite("channel", "test", "erp", exits=4)
    assert "boss@example.com" in pincite("channel")
    pincite("channel", "remove", "erp")

    assert day(40) in pincite("alerts", "follow", "A.txt")
    assert "45, 7" in pincite("alerts", "set", "--days", "7, 45")
    assert "Alder, Inc. – Supply Agreement" in pincite("alerts")
    assert "Nightjar" in pincite("alerts", "--unwatched")
    assert "1 message sent" in pincite("channel", "send")
    assert "sent" in pincite("alerts", "log")
    assert f"{day(40)}: acknowledged by alice" in pincite("alerts", "ack", "A.txt", "--note", "We renew.")
    assert "There are none" in pincite("alerts")
    assert all(words in pincite("alerts", "--acknowledged") for words in ("alice", "We renew."))
    assert "go on" in pincite("alerts", "ack", "A.txt", "--undo")
    assert "renew automatically" in pincite("alerts", "question", "Which contracts renew automatically?")
    assert "/calendar/" in pincite("alerts", "feed", "--new")
    assert "yours" in pincite("alerts", "feed")
