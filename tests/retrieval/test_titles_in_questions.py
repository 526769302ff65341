import pytest

from retrieval.naming.stripping import without_title
from tests.sources import read

OPENING = 'This Agreement is made between Wren Ltd ("Supplier") and Yarrow Ltd ("Customer").'


@pytest.mark.parametrize(
    ("title", "question", "left"),
    [
        ("MASTER SERVICES AGREEMENT", "In the services agreement, what is the fee?", "what is the fee?"),
        ("SERVICES AGREEMENT", "What is the fee under our Services Agreement?", "What is the fee?"),
        ("SERVICES AGREEMENT", "When does the Wren Services Agreement end?", "When does the agreement end?"),
        ("SERVICES AGREEMENT", "Is there a fee in the Escrow Agreement?", None),
        ("SERVICES AGREEMENT", "Is it a services agreement?", None),
        ("AMENDMENT TO SERVICES AGREEMENT", "When was the Services Agreement made?", None),
    ],
)
def test_a_contracts_own_title_is_no_part_of_the_question(title, question, left):
    source, _ = read(f"{title}\n\n{OPENING}")
    assert without_title(question, source.identity) == (left or question)
