from concurrent.futures import ThreadPoolExecutor

from qa_service.access.collections import collection_names
from qa_service.actors.actor import Role
from retrieval.tables import Collection
from tests.qa_service.review.reviewing import member
from tests.qa_service.tables.tabulating import LAW, add, cell_path, create, filled


def names_like(api, name):
    listed = api.get("/collections").json()["collections"]
    return sorted(each["name"] for each in listed if name in each["name"].casefold())


def test_case_and_spacing_make_no_second_collection(api, collection):
    contract = add(api, " Default ")
    assert api.get(f"/documents/{contract}").json()["collection"] == "default"
    spellings = [f"É {collection}", f"é  {collection.upper()}", f"E\u0301 {collection}"] * 2
    with ThreadPoolExecutor(6) as pool:
        made = pool.map(lambda name: api.put(f"/collections/{name}", json={"own_companies": []}).json(), spellings)
    assert len({each["id"] for each in made}) == 1
    assert api.post("/collections", json={"name": "DEFAULT"}).status_code == 409


def test_twins_from_an_earlier_release_both_open_and_can_be_merged(api, runtime, collection):
    twin = collection.upper()
    with runtime.session() as session, session.begin():
        session.add_all([Collection(name=collection), Collection(name=twin)])
    contracts = {name: add(api, name, f"{at}.txt", [f"{LAW} {at}"]) for at, name in enumerate([collection, twin])}
    for name, contract in contracts.items():
        assert [each["id"] for each in api.get("/documents", params={"collection": name}).json()["documents"]] == [
            contract
        ]
    assert api.get(f"/collections/{collection.capitalize()}").status_code == 409
    api.delete(f"/collections/{twin}", params={"move_to": collection}).raise_for_status()
    assert api.get(f"/collections/{twin}").json()["documents"] == 2


def test_a_renamed_collection_keeps_its_people_and_a_deleted_one_loses_only_them(api, runtime, collection):
    old, new, heir = (f"{each}-{collection}" for each in ("old", "new", "heir"))
    contract = add(api, old)
    reader, table = member(runtime, contract, Role.READER), filled(api, create(api, old, field="governing_law"))
    api.send_json(cell_path(table))
    template = api.post("/templates", files={"file": ("order.md", "Pay {{fee}}.")}, data={"collection": old}).json()
    add(api, heir, "other.txt", [LAW])

    assert api.patch(f"/collections/{old}", json={"name": heir.upper()}).status_code == 409
    api.patch(f"/collections/{old}", json={"name": new}).raise_for_status()
    assert collection_names(runtime, reader, Role.READER) == [new]
    assert filled(api, table["id"])["collection"] == new

    assert "still has 1 contract and 1 template" in api.delete(f"/collections/{new}").json()["detail"]
    assert api.delete(f"/collections/{new}", params={"move_to": new.upper()}).status_code == 422
    assert api.delete(f"/collections/{new}", params={"move_to": "nowhere"}).status_code == 404
    api.delete(f"/collections/{new}", params={"move_to": heir}).raise_for_status()
    assert names_like(api, collection) == [heir]
    assert collection_names(runtime, reader, Role.READER) == []
    assert api.get(f"/templates/{template['id']}").json()["collection"] == heir
    [row] = (kept := filled(api, table["id"]))["rows"]
    assert (kept["collection"], row["document_id"], row["cells"][0]["review"]["state"]) == (heir, contract, "confirmed")

    api.delete(f"/templates/{template['id']}")
    every = [each["id"] for each in api.get("/documents").json()["documents"]]
    api.send_json("/documents/move", document_ids=every, collection="default")
    api.delete(f"/collections/{heir}").raise_for_status()
    assert (filled(api, table["id"])["shared"], filled(api, table["id"])["rows"]) == (False, [row])
    assert api.get("/audit/verify").json()["intact"]
