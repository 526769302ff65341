from decimal import Decimal

import pytest
from babel.numbers import format_decimal

from qa_service.values.amounts import Style, find_amounts, find_percentages
from qa_service.values.currencies import CODES


@pytest.mark.parametrize(
    ("words", "value", "currency"),
    [
        ("$1,250,000.50", Decimal("1250000.50"), "$"),
        ("US$ 2.5 million", 2_500_000, "USD"),
        ("Fifty Thousand Dollars ($50,000)", 50_000, "$"),
        ("£75k", 75_000, "GBP"),
        ("1.250.000,00 €", 1_250_000, "EUR"),
        ("CHF 1'000'000", 1_000_000, "CHF"),
        ("INR 12,50,000", 1_250_000, "INR"),
        ("Fifty Thousand Dollars ($60,000)", None, "$"),
        ("EUR 50.000", 50_000, "EUR"),
        ("EUR 3,5 million", 3_500_000, "EUR"),
        ("3,5 Mio. EUR", 3_500_000, "EUR"),
        ("65.000,- €", 65_000, "EUR"),
        ("SEK 4 000 000", 4_000_000, "SEK"),
        ("4,5 MSEK", 4_500_000, "SEK"),
        ("1 200,50 zł", Decimal("1200.50"), "PLN"),
        ("Rp 1.500.000", 1_500_000, "IDR"),
        ("KWD 65.500", Decimal("65.5"), "KWD"),
        ("$1.125 per share", Decimal("1.125"), "$"),
        ("$1,250 million", 1_250_000_000, "$"),
        ("₹2.5 crore", 25_000_000, "INR"),
        ("Rs. 25,00,000/- (Rupees Twenty Five Lakhs only)", 2_500_000, "INR"),
        ("Rupees One Crore Twenty Lakh only", 12_000_000, "INR"),
        ("a fee of two hundred and fifty thousand pounds", 250_000, "GBP"),
        ("one and a half million euros", 1_500_000, "EUR"),
        ("half a million Norwegian kroner", 500_000, "NOK"),
        ("two point five million US dollars", 2_500_000, "USD"),
        ("Four Dollars and Forty One Cents", Decimal("4.41"), "$"),
        ("USD 65.000 (sixty-five thousand dollars)", 65_000, "USD"),
        ("£250,000 (two hundred thousand pounds)", None, "GBP"),
        ("10,000 pesos", 10_000, "pesos"),
        ("$[***]", None, "$"),
    ],
)
def test_amounts(words, value, currency):
    assert [(each.value, each.currency) for each in find_amounts(words)] == [(value, currency)]


def test_every_currency_is_read_with_the_marks_of_any_country():
    figures = {format_decimal(1234567.25, locale=each) for each in ("en", "de", "fr", "sv", "de_CH", "en_IN", "pt_BR")}
    for code in CODES:
        read = {(each.value, each.currency) for figure in figures for each in find_amounts(f"It is {code} {figure}.")}
        assert read == {(Decimal("1234567.25"), code)}


@pytest.mark.parametrize(
    "words",
    ["ALL 1,000 UNITS ARE SOLD.", "It weighs 5,000 KGS.", "It runs on PHP 7.", "The price of 40,000 pounds of resin."],
)
def test_other_figures_are_not_sums(words):
    assert find_amounts(words) == []


@pytest.mark.parametrize(
    ("words", "elsewhere", "value"),
    [
        ("USD 65.000", "USD 1.500.000", 65_000),
        ("EUR 1,250 million", "EUR 9,50", 1_250_000),
        ("EUR 1.459 per litre", "€2.50", Decimal("1.459")),
    ],
)
def test_a_figure_with_two_readings_has_no_value_until_its_contract_settles_it(words, elsewhere, value):
    [alone], [settled] = find_amounts(words), find_amounts(words, Style([elsewhere]))
    assert (alone.value, value in alone.readings, settled.value) == (None, True, value)


def test_a_shared_sign_is_told_by_the_other_sums_and_then_by_the_law():
    styles = Style(), Style(["DKK 5"], "Norway"), Style([], "Norway")
    assert [find_amounts("kr. 500.000", each)[0].currency for each in styles] == ["kr", "DKK", "NOK"]
    assert find_amounts("Rs. 500", Style([], "Pakistan"))[0].currency == "PKR"


@pytest.mark.parametrize("words", ["1.5%", "1.5 per cent", "one and one-half percent (1.5%)"])
def test_percentages(words):
    assert [each.value for each in find_percentages(words)] == [Decimal("1.5")]


@pytest.mark.parametrize(("written", "value"), [("Rs.7,50,000/-", 750_000), ("Rs.500", 500), ("INR.25,000", 25_000)])
def test_a_figure_straight_after_an_abbreviation(written, value):
    assert [(each.value, each.currency) for each in find_amounts(f"The fee is {written}.")] == [(value, "INR")]
