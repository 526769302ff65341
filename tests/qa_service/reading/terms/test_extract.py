from dataclasses import replace

import pytest

from qa_service.reading.terms.declared import TERMS, extract_fields
from tests.qa_service.reading.terms.fields_of import fields_in, shown
from tests.sources import agreement, read, sample


def test_a_real_pdf_gives_every_field_with_its_own_words():
    source, labels = sample("brightwater-cloud-msa.pdf")
    fields = extract_fields(source, labels)

    assert tuple(fields) == tuple(TERMS)
    assert [shown(fields[name]) for name in ("renewal_term", "renewal_notice", "governing_law")] == [
        "P1Y",
        "P90D",
        "Delaware",
    ]
    for field in fields.values():
        assert bool(field.citations) == (field.outcome != "absent")
        assert all(source.text[each.span] == each.supporting_quote for each in field.citations)


def test_capitals_change_no_value():
    content = agreement(
        "Term. This Agreement continues for two (2) years and then renews automatically for one-year terms unless "
        "either party gives sixty (60) days' notice.",
        "Law. This Agreement is governed by the laws of the State of Ohio.",
    )
    names = ["agreement_date", "initial_term", "auto_renewal", "renewal_term", "renewal_notice", "governing_law"]

    for fields in (fields_in(content), fields_in(content.upper())):
        assert [fields[name].value for name in names] == ["2025-03-03", "P2Y", True, "P1Y", "P60D", "Ohio"]


def test_nothing_is_absent_from_a_contract_with_an_unread_page():
    source, labels = read(agreement("Services. Supplier shall provide the services."))
    fields = extract_fields(replace(source, unread_pages=[2]), labels)

    assert "absent" not in {field.outcome for field in fields.values()}
    assert fields["governing_law"].reason == "Nothing was found, but page 2 could not be read."


@pytest.mark.parametrize(
    "words",
    [
        "Term. This Agreement commences on March 3, 2025 and continues for 99999999 years.",
        "Term. This Agreement commences on March 3, 2025 and continues for zero days. It renews for like periods.",
        "Term. " + "This Agreement renews for 1 year (" * 300,
        "Termination for convenience. " + "[*] " * 500,
    ],
)
def test_absurd_values_break_nothing(words):
    assert tuple(fields_in(agreement(words))) == tuple(TERMS)
