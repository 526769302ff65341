import base64
import os
import pty

import pytest
from sqlalchemy import text

from tests.qa_service.cli.command import Pincite
from tests.qa_service.drafting.word_files import comments, resolved, tracked
from tests.qa_service.mcp.assistant import over_http
from tests.qa_service.negotiation.drafts import CLAUSES, NAME, draft, returned
from tests.qa_service.review.reviewing import events, save_playbook

LAW = (
    "id: LAW, title: Our secret title, require: {governing_law: {one_of: [Delaware, New York]}}, preferred: Delaware,"
    " fallback: New York, walk_away: {governing_law: {none_of: [United States]}}, outward_note: A neutral law."
)


class Talks:
    def __init__(self, api, data=None, playbook="vendor"):
        self.api, self.id = api, api.add("hosting.docx", data or draft())
        self.path = f"/documents/{self.id}/negotiation"
        self.now = api.send_json(
            self.path, playbook=playbook, perspective="Client", sent_by="Vera", sent_on="2026-05-04"
        )

    @property
    def last(self):
        return self.now["rounds"][-1]

    @property
    def file(self):
        return self.api.get(f"/documents/{self.id}/download").content

    @property
    def states(self):
        return {each["key"]: each["state"] for each in self.now["points"]}

    def proposal(self):
        return {each["key"]: each for each in self.api.send_json(f"{self.path}/reply/preview")["edits"]}

    def reply(self, **choices):
        self.now = self.api.send_json(f"{self.path}/reply", replies_to=self.last["number"], **choices)

    def add(self, data, name="back.docx", **form):
        reply = self.api.post(f"{self.path}/rounds", files={"file": (name, data)}, data=form)
        assert reply.is_success, reply.text
        self.now = reply.json()


def marked(passage):
    return [(each["kind"], each["text"].strip()) for each in passage["pieces"] if each["kind"] != "same"]


def test_each_request_is_answered_and_untracked_changes_come_first(api, runtime):
    talks = Talks(api)
    assert (talks.now["party"], talks.last["sent_by"], talks.last["sent_on"]) == (
        "Birch Foods LLC",
        "Vera",
        "2026-05-04",
    )
    talks.reply()
    assert talks.now["state"] == "their_turn"
    assert not any(secret in talks.last["cover_note"].lower() for secret in ("fallback", "walk", "real remedy"))

    talks.add(
        returned(
            talks.file,
            rejected=["Term. The initial"],
            tracked=[("forty-five (45) days of", "twenty (20) days of"), ("two (2) years", "four (4) years")],
            untracked=[
                ("shall host", "may host"),
                ("Delaware", "Nevada"),
                (", provided that Client may withhold any amount that it disputes", ""),
            ],
            comments=[("ordering system", "We cannot promise uptime.")],
        )
    )
    answers = {each["key"]: (each["answer"], each["rung"], each["is_untracked"]) for each in talks.last["responses"]}
    assert answers.pop("RENEWAL") == ("rejected", "below_fallback", False)
    assert answers.pop("TIME_TO_PAY") == ("countered", "below_fallback", False)
    assert answers.pop("GOVERNING_LAW") == ("countered", "below_fallback", True)
    assert {key: answer for key, (answer, _, _) in answers.items()} == dict.fromkeys(
        ["LIABILITY_CAP", "THEIR_CAP", "NOTICE_PERIOD", "ASSIGNMENT", "DATA_SALE"], "accepted"
    )
    assert [(each["is_tracked"], marked(each["passage"])[0][1][:13]) for each in talks.last["changes"]] == [
        (False, "shall"),
        (False, "provided that"),
        (False, "Delaware"),
        (True, "two (2"),
    ]
    assert talks.last["comments"] == [{"author": "Vera Lind", "words": "We cannot promise uptime."}]

    proposed = talks.proposal()
    assert {key: each["is_fallback"] for key, each in proposed.items()} == {
        **dict.fromkeys(["TIME_TO_PAY", "RENEWAL", "GOVERNING_LAW"], True),
        **dict.fromkeys(["change:3.1", "change:3.2"], False),
    }
    talks.reply(concede=["change:3.4"], theirs=["Vera Lind"])
    _, _, service, term, fees, *_, law = resolved(talks.file, accept=True)
    assert (service, fees) == (f"1. {CLAUSES[0]}", f"3. {CLAUSES[2]}".replace("ten (10)", "thirty (30)"))
    assert ("four (4) years" in term, "ninety (90) days" in term, "State of New York, and" in law) == (True, True, True)
    assert "We cannot promise uptime." in comments(talks.file)
    assert talks.states["change:3.4"] == "conceded"

    talks.add(returned(talks.file))
    assert set(talks.states.values()) <= {"settled", "conceded", "to_check"}
    [payment] = (each for each in talks.now["points"] if each["key"] == "TIME_TO_PAY")
    assert [(each["round"], each["what"][:14]) for each in payment["history"]] == list(
        enumerate(["Their draft: P", "We asked for o", "They countered", "We offered our", "They accepted "], 1)
    )

    agree, name = f"{talks.path}/agreement", NAME.title()
    assert api.get(f"{talks.path}/agreed").status_code == 404
    assert api.post(agree, json={"round": 5, "name": name}, headers={"Pincite-Agent": "chat"}).status_code == 403
    assert api.post(agree, json={"round": 5, "name": "Hosting"}).status_code == 422
    assert api.post(agree, json={"round": 4, "name": name}).status_code == 409
    assert api.send_json(agree, round=5, name=name)["state"] == "agreed"
    assert events(api, talks.id, "round.agreed")[0]["version"] == 5
    clean = api.get(f"{talks.path}/agreed").content
    assert (tracked(clean, "ins"), tracked(clean, "del"), comments(clean)) == ([], [], [])
    assert resolved(clean, accept=False) == resolved(talks.file, accept=True)

    api.post(f"/documents/{talks.id}/versions", files={"file": ("late.docx", draft(*CLAUSES[:3]))}).raise_for_status()
    late = api.get(talks.path).json()
    assert (late["state"], late["unrecorded_version"]) == ("our_turn", 6)
    assert api.post(agree, json={"round": 5, "name": name}).status_code == 409

    api.delete(f"/documents/{talks.id}").raise_for_status()
    with runtime.database.connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM negotiation_round")) == 0


def test_a_draft_that_we_edited_by_hand_is_ours_and_a_text_file_shows_no_tracking(api):
    talks = Talks(api, playbook=save_playbook(api, LAW))
    talks.reply()
    talks.add(returned(talks.file, tracked=[("$48,000", "$40,000")]), sender="us")
    assert [(each["key"], each["rung"]) for each in talks.last["requests"]] == [
        ("LAW", "preferred"),
        ("change:3.1", "own"),
    ]

    words = "\n\n".join(resolved(talks.file, accept=True)).replace("$40,000", "$48,000")
    talks.add(words.replace("the State of Delaware", "Singapore").encode(), "back.txt")
    assert [(each["answer"], each["rung"]) for each in talks.last["responses"]] == [
        ("countered", "walk_away"),
        ("rejected", None),
    ]
    assert "Only a Word file" in talks.last["warnings"][0]
    assert "walk-away" in api.send_json(f"{talks.path}/reply/preview")["advice"]["LAW"]
    assert "Save it as .docx" in api.post(f"{talks.path}/reply", json={"replies_to": 4}).json()["detail"]


def test_whole_clauses_that_they_add_or_remove_unseen_are_put_back(api):
    talks = Talks(api, draft(*CLAUSES[:3]), playbook=save_playbook(api, "id: A, require: {parties: stated}"))
    talks.add(draft(CLAUSES[0] + " Provider may use subcontractors.", CLAUSES[1].partition(" This")[0], CLAUSES[2]))
    talks.reply()
    assert [each.strip() for each in resolved(talks.file, accept=True)] == resolved(draft(*CLAUSES[:3]), accept=True)


@pytest.mark.parametrize(
    ("route", "body", "status", "says"),
    [
        ("", {}, 422, "Give one of these: Alder Systems, Inc.; Birch Foods LLC"),
        ("", {"perspective": "Cedar"}, 422, "not one side"),
        ("", {"perspective": "Client", "sent_on": "2999-01-01"}, 422, "still to come"),
        ("", {"perspective": "Client", "playbook": "vendors"}, 404, "no playbook"),
        ("/reply/preview", {}, 404, "not being negotiated"),
    ],
)
def test_a_negotiation_does_not_begin_without_our_side(api, route, body, status, says):
    reply = api.post(f"/documents/{api.add('hosting.docx', draft(CLAUSES[0]))}/negotiation{route}", json=body)
    assert (reply.status_code, says in reply.json()["detail"]) == (status, True)


def test_the_command_line_and_an_assistant_share_one_negotiation_and_only_a_terminal_agrees(api, tmp_path):
    pincite = Pincite(PINCITE_URL=api.base_url, PINCITE_HOME=tmp_path / "home")
    api.put("/collections/default", json={"own_companies": ["Birch Foods"]}).raise_for_status()
    (first := tmp_path / "hosting.docx").write_bytes(draft())
    contract = pincite.json("negotiate", "start", first, "--playbook", save_playbook(api, LAW))["document_id"]
    assert "[-Ohio-]{+Delaware+}" in pincite("negotiate", "reply", contract, "--preview").stdout
    note = pincite("negotiate", "reply", contract, "-o", sent := tmp_path / "sent.docx").stdout
    assert "Clause 8 (Governing Law): A neutral law." in note
    assert "secret" not in note

    with over_http(api.base_url) as assistant:
        back = base64.b64encode(returned(sent.read_bytes(), rejected=["Governing Law"])).decode()
        shown = assistant.call("record_round", document_id=contract, content_base64=back, filename="back.docx")
        assert shown == assistant.call("get_negotiation", document_id=contract)
        assert shown["points"][0]["history"][-1].startswith("Round 3: They rejected it.")
        assert "version" not in assistant.call("draft_reply", document_id=contract)
        saved = assistant.call("draft_reply", document_id=contract, replies_to=3)
        assert (saved["version"], "{+New York+}" in saved["edits"][0]["words"]) == (4, True)
        assert not [name for name in assistant.tools() if "agree" in name]

    # The newest round is called after back.docx, and the first round's name still finds it.
    assert "in a terminal" in pincite("negotiate", "agree", "hosting", exits=4).stderr
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{NAME}\n".encode())
    pincite("negotiate", "agree", contract, "-o", agreed := tmp_path / "agreed.docx", stdin=terminal)
    assert "State of New York" in resolved(agreed.read_bytes(), accept=False)[-1]
