"""Currencies by their codes, signs and English names, and how each one's country writes a figure, from CLDR."""

import re
from collections import defaultdict
from datetime import date
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_name, get_decimal_symbol, get_territory_currencies

_ENGLISH = Locale("en")
_COUNTRIES = {name: code for code, name in _ENGLISH.territories.items() if code.isalpha()}
_COUNTRIES |= {"People's Republic of China": "CN", "Turkey": "TR", "Czech Republic": "CZ"}


def _in_use(since: int) -> set[str]:
    during = {"start_date": date(since, 1, 1), "end_date": date.max}
    return {code for each in _COUNTRIES.values() for code in get_territory_currencies(each, **during)}  # type: ignore[call-overload]


CODES = _in_use(since=2002)  # old contracts are in marks and francs
_CURRENT = _in_use(since=2025)
# These are a currency in any case, and before any figure. "PHP 7" and "try 100" are not sums.
COMMON_CODES = "USD EUR GBP CAD AUD NZD CHF JPY CNY HKD SGD INR SEK NOK DKK ZAR ILS KRW BRL MXN AED PLN TWD".split()

# A sign that several countries use is kept as written: it does not say whose.
SIGNS = {sign: code for code, sign in _ENGLISH.currency_symbols.items() if code in CODES and not sign.isascii()}
SIGNS = {sign: code for sign, code in SIGNS.items() if not re.search(r"\s", sign)} | {
    "US$": "USD", "U.S.$": "USD", "C$": "CAD", "CA$": "CAD", "CDN$": "CAD", "CAN$": "CAD", "A$": "AUD", "AU$": "AUD",
    "NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "SG$": "SGD", "NT$": "TWD", "R$": "BRL", "MX$": "MXN", "MEX$": "MXN",
    "RMB": "CNY", "NIS": "ILS", "₦": "NGN", "₽": "RUB", "₺": "TRY", "₴": "UAH", "฿": "THB", "₸": "KZT", "₵": "GHS",
    "₨": "Rs", "$": "$", "¥": "¥", "￥": "¥",
}  # fmt: skip
# Only as they are spelt here, or in capitals.
ABBREVIATIONS = {
    "Rs": "Rs", "kr": "kr", "Kr": "kr", "SFr": "CHF", "Sfr": "CHF", "zł": "PLN", "Kč": "CZK", "RM": "MYR", "Rp": "IDR",
    "Ksh": "KES", "KSh": "KES", "Dhs": "dirhams", "DM": "DEM", "Stg": "GBP",
}  # fmt: skip
_ALSO_WORDS = set("real won mark sol colón kip som dram gold leone lek leu lev dong sum".split())


def _names() -> tuple[dict[str, str], dict[str, set[str]]]:
    """Each name with its currency, and for a word that several share, such as "pesos", who they are."""
    names, units = {}, defaultdict(set)
    for code in sorted(CODES, key=lambda code: (code in _CURRENT, code)):
        one, many = (re.sub(r" \(.*", "", get_currency_name(code, n, _ENGLISH)).lower() for n in (1, 2))
        for name in (one, many):
            names[name] = code
            if code in _CURRENT and one.split()[-1] not in _ALSO_WORDS:
                units[name.split()[-1]].add(code)
    shared = {unit: codes for unit, codes in units.items() if len(codes) > 1}
    plural = {unit: f"{unit}s" if f"{unit}s" in units else unit for unit in shared}
    names |= {unit: plural.get(unit) or min(codes) for unit, codes in units.items()}
    for spellings, currency in {
        "dollar|dollars": "$", "united states dollar|united states dollars|u.s. dollar|u.s. dollars": "USD",
        "pound|pounds|pound sterling|pounds sterling|british pounds sterling|sterling": "GBP", "rupee|rupees": "Rs",
        "renminbi|yuan renminbi": "CNY", "korean won": "KRW", "reais|brazilian reais": "BRL", "krone|kroner": "kr",
        "swedish crowns": "SEK", "norwegian crowns": "NOK", "danish crowns": "DKK", "czech crowns": "CZK",
        "krona|kronor": "SEK", "zloty|zlotys": "PLN", "rouble|roubles|russian roubles": "RUB",
        "uae dirham|uae dirhams": "AED", "israeli shekels|new israeli shekels": "ILS", "deutsche marks": "DEM",
    }.items():  # fmt: skip
        names |= dict.fromkeys(spellings.split("|"), currency)
    return names, shared | {"Rs": units["rupees"], "kr": {"SEK", "NOK", "DKK", "ISK"}, "¥": {"JPY", "CNY"}}


NAMES, SHARED = _names()


def currency_of(country: str | None) -> str | None:
    return next(iter(get_territory_currencies(_COUNTRIES[country])), None) if country in _COUNTRIES else None


@cache
def has_decimal_comma(currency: str) -> bool:
    """Whether its own country writes one and a half as 1,5."""
    if currency in ("EUR", "kr"):
        return True
    try:
        return currency in CODES and get_decimal_symbol(Locale.parse(f"und_{currency[:2]}")) == ","
    except (UnknownLocaleError, ValueError):
        return False
