from tests.qa_service.review.reviewing import add


def test_a_collection_is_made_filled_renamed_and_deleted(pincite, api, collection):
    contract = add(api)
    pincite("collection", collection, "--own", "Harrowgate Foods, Inc.")
    [shown] = pincite.json("collection", collection.upper(), "--own", "Harrowgate UK")["collections"]
    assert shown["own_companies"] == ["Harrowgate Foods, Inc.", "Harrowgate UK"]
    assert f"Moved alder.txt to {collection}" in pincite("move", "alder.txt", "--to", collection).stdout
    pincite("collection", collection, "--rename", f"{collection} 2")
    assert "still has 1 contract" in pincite("collection", f"{collection} 2", "--delete", "--yes", exits=4).stderr
    pincite("collection", f"{collection} 2", "--delete", "--yes", "--move-to", "Default")
    assert api.get(f"/documents/{contract}").json()["collection"] == "default"

    reviewed = pincite("review", contract).stdout
    assert "Expiry date" in reviewed
    assert "expiry_date" not in reviewed
