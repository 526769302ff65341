import pytest

from qa_service.values.lead import lead_in_row, lead_of_answer

RENEWAL = "It lasts two years, and renews for one (1) year unless a party gives ninety (90) days' notice."


@pytest.mark.parametrize(
    ("sentence", "clause_type", "question", "lead"),
    [
        ("Acme, a Nevada company, agrees that Ohio law governs.", "governing_law", "Which law?", "Ohio"),
        (RENEWAL, "expiration_date", "How long does it last?", "two years"),
        (RENEWAL, "renewal_term", "How long is a renewal?", "one (1) year"),
        (RENEWAL, "renewal_term", "What notice stops a renewal?", "ninety (90) days"),
        (RENEWAL, "renewal_term", "Does it renew automatically?", None),
        ("Buyer may terminate on 60 days' notice.", "termination_for_convenience", "Can we leave early?", None),
        ("Buyer may terminate on 60 days' notice.", "termination_for_convenience", "Is notice needed?", "60 days"),
        ("Late sums bear interest at 1.5% per month.", "payment_terms", "What is the interest?", None),
        ("It ends on the earlier of May 5, 2027 or the sale.", "expiration_date", "When does it end?", None),
    ],
)
def test_an_answer_leads_with_the_one_value_that_was_asked_for(sentence, clause_type, question, lead):
    assert lead_of_answer(sentence, clause_type, question) == lead


@pytest.mark.parametrize(
    ("question", "lead", "chosen"),
    [
        ("What is the Year 2 fee for Leeds?", "$40", "$42"),
        ("What is the response time for Leeds?", "$40", "4 hours"),
        ("What is the Year 1 fee for the Leeds site?", "$40", "$40"),
        ("What do we get back if the response time is missed?", "5%", "5%"),
        ("Where is the response time 4 hours?", "Leeds", "Leeds"),
    ],
)
def test_a_rows_lead_is_from_the_column_that_was_asked_for(question, lead, chosen):
    row = "Site: Leeds · Response time: 4 hours · Fee Year 1: $40 · Fee Year 2: $42 · Credit: 5%"
    assert lead_in_row(row, lead, question) == chosen
