import csv

from tests.qa_service.tables.tabulating import cell_path


def test_a_table_is_made_widened_exported_and_deleted(api, pincite, collection, tmp_path):
    api.add("brightwater-cloud-msa.pdf", collection=collection)
    made = pincite("table", "create", collection, "--field", "governing_law", "--collection", collection)
    assert "Delaware (p. 5)" in made.stdout
    widened = pincite.json("table", "add", collection, "--clause", "insurance")
    assert [cell["value"] for cell in widened["rows"][0]["cells"]] == ["Delaware", "Yes"]

    pincite("table", "export", collection, tmp_path / "out.csv")
    [line] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert line["Governing law"] == "Delaware"

    api.send_json(cell_path(widened))
    api.send_json(f"/documents/{widened['rows'][0]['document_id']}/corrections", field="governing_law", value="Ohio")
    assert "Ohio [changed since local confirmed it]" in pincite("table", "show", collection).stdout

    api.add("tamarind-labs-nda.md")
    pincite("table", "add", collection, "tamarind-labs-nda.md")
    narrowed = pincite.json("table", "show", collection, "--sort", "contract", "--where", "governing law", "= ohio")
    assert [row["filename"] for row in narrowed["rows"]] == ["brightwater-cloud-msa.pdf"]
    left = pincite.json("table", "remove", collection, "brightwater", "--column", "2")
    assert ([row["filename"] for row in left["rows"]], len(left["columns"])) == (["tamarind-labs-nda.md"], 1)

    pincite("table", "delete", collection)
    assert collection not in [table["name"] for table in api.get("/tables").json()["tables"]]
