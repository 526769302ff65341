def set_role(client, user, collection, role):
    return client.put("/roles", json={"user": user, "collection": collection, "role": role}).status_code


def test_each_role_adds_to_the_one_before_and_takes_effect_at_once(team, alice):
    document = alice.add("lease.txt", "The rent is due monthly.", collection="legal")
    bob = team.person("bob")

    def may():
        upload = {"files": {"file": ("note.txt", "Fees are due.")}, "data": {"collection": "legal"}}
        return [
            bob.get(f"/documents/{document}").status_code,
            bob.post("/documents", **upload).status_code,
            bob.put("/collections/legal", json={"own_companies": []}).status_code,
        ]

    assert may() == [404, 404, 404]
    for role, statuses in {"reader": [200, 403, 403], "reviewer": [200, 201, 403], "admin": [200, 200, 200]}.items():
        team.give("bob", legal=role)
        assert may() == statuses
        assert bob.get("/me").json()["roles"] == [{"collection": "legal", "user": "bob", "role": role, "group": None}]
    team.give("bob", legal=None)
    assert may() == [404, 404, 404]


def test_a_collections_admin_gives_roles_there_and_nowhere_else(team, alice):
    bob, carol = team.person("bob", legal="admin", sales="reader"), team.person("carol", sales="reviewer", hr="admin")
    assert set_role(bob, "Carol", "legal", "reader") == 204
    assert [set_role(bob, "bob", name, "admin") for name in ("sales", "hr", "new")] == [403, 404, 404]
    assert set_role(bob, "nobody", "legal", "reader") == 404
    assert set_role(carol, "bob", "legal", None) == 403
    assert [tuple(each.values()) for each in bob.get("/roles").json()["roles"]] == [
        ("legal", "bob", "admin", None),
        ("legal", "carol", "reader", None),
        ("sales", "bob", "reader", None),
    ]
    assert bob.put("/roles", json={"user": "carol", "collection": "legal"}).status_code == 422  # not a removal


def test_anothers_answer_across_contracts_is_not_in_ones_audit_trail(team, alice):
    """It quotes only what the reader may see, but the asker's counts and words are not bound to that."""
    law = "1. Governing law. This Agreement is governed by the laws of Texas."
    document, bob = alice.add("lease.txt", law, collection="legal"), team.person("bob", legal="reader")
    alice.ask(document, "Which law governs?")
    alice.ask_all("Which contracts are governed by Texas law?")

    def questions(client):
        events = client.get("/audit", params={"document_id": document}).json()["events"]
        return [event["payload"]["question"] for event in events if event["kind"] == "question.answered"]

    assert questions(alice) == ["Which law governs?", "Which contracts are governed by Texas law?"]
    assert questions(bob) == ["Which law governs?"]
    assert "by Texas law?" not in bob.get(f"/app/contracts/{document}", params={"tab": "details"}).text
