import io
from datetime import date

import openpyxl
import pytest

from qa_service.errors import InvalidInput
from qa_service.templates.files import read_blanks
from qa_service.templates.sheets import read_rows
from qa_service.templates.values import check_values

BLANKS = read_blanks(
    "t.md", b"{{Party}} {{start_date}} {{fee}} {{term: period default 1 year}} {{count: number default 1}}"
)
GOOD = {"party": "Alder", "start_date": "2031-03-01", "fee": "USD 5"}


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [
        ("start_date", "25/12/2031", "25 December 2031"),
        ("start_date", "March 1, 2031", "March 1, 2031"),
        ("start_date", '"the day of the last signature"', "the day of the last signature"),
        ("fee", "€1200.5", "€1,200.50"),
        ("fee", "USD 0.125", "USD 0.125"),
        ("fee", "$2 million", "$2 million"),
        ("term", "P18M", "18 months"),
        ("term", " two (2)\xa0years ", "two (2) years"),
    ],
)
def test_a_value_is_written_as_a_contract_would_have_it(name, typed, written):
    values, faults = check_values(BLANKS, GOOD | {name: typed})
    assert (values[name], faults) == (written, [])


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("start_date", "01/02/2031", "could be either"),
        ("start_date", "2031-02-30", "a date"),
        ("start_date", "not before 1 March 2031", "a date"),
        ("fee", "5000", "USD 2,500"),
        ("fee", "$1.000", "could be either"),
        ("fee", "-$5", "a sum"),
        ("term", "2", "a period"),
        ("term", "30 days or so", "a period"),
        ("count", "some", "a number"),
        ("party", "TBD", "the value itself"),
        ("party", "Al\x00der", "control characters"),
        ("party", " ", "missing"),
        ("trem", "2 years", "Did you mean term"),
    ],
)
def test_a_wrong_value_is_named(name, typed, cause):
    [fault] = check_values(BLANKS, GOOD | {name: typed}).faults
    assert fault.blank == name
    assert cause in fault.message


def test_a_sheet_is_read_as_people_save_it():
    text = "Our NDAs\n\nParty;Start date;Fee (EUR);Term (months);Owner\n"
    text += "Alder;01.02.2031;1.200,50;6;Bo\nÉlan;25.02.2031;900;;\n"
    rows, warnings = read_rows(text.encode("cp1252"), BLANKS, None)
    assert [(row.number, row.faults, *row.values.values()) for row in rows] == [
        (4, [], "Alder", "1 February 2031", "EUR 1,200.50", "6 months", "1"),
        (5, [], "Élan", "25 February 2031", "EUR 900", "1 year", "1"),
    ]
    assert warnings == ["These columns name no blank, and were not used: Owner."]

    book = openpyxl.Workbook()
    book.active.append(["party", "start_date", "fee", "File name"])
    book.active.append(["Alder", date(2031, 3, 1), 0.125, "alder"])
    book.active["C2"].number_format = '"$"0.000'
    book.save(file := io.BytesIO())
    [row], _ = read_rows(file.getvalue(), BLANKS, None)
    assert (row.values["start_date"], row.values["fee"], row.filename) == ("1 March 2031", "$0.125", "alder")


def test_what_a_sheet_leaves_open_is_not_guessed():
    sheet = b"party,start_date,fee\nAlder,01/02/2031,$5\n#REF!,2031-01-01,$5\nBirch, Inc.,2031-01-01,$5\n"
    first, second, third = (row.faults[0].message for row in read_rows(sheet, BLANKS, None)[0])
    assert "does not settle" in first
    assert "spreadsheet's error" in second
    assert "more cells" in third
    assert read_rows(sheet, BLANKS, "month first")[0][0].values["start_date"] == "2 January 2031"
    with pytest.raises(InvalidInput, match="Rename it term"):
        read_rows(b"party,start_date,fee,Terms\nAlder,2031-01-01,$5,3 years\n", BLANKS, None)
