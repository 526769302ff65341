"""Puts what code calls things into a lawyer's words, in notes and reasons that were stored with the former."""

import re

from qa_service.reading.terms.declared import TERMS
from qa_service.values.periods import period_from_iso

_PERIOD = re.compile(r"\bP\d{1,5}[DWMY]\b")
_TERM = re.compile(rf"`?\b({'|'.join(name for name in TERMS if '_' in name)})\b`?")
_RULE = re.compile(r"\b[A-Z]{2,}(?:_[A-Z0-9]+)+\b")


def plainly(words: str, *, names: bool = True) -> str:
    """ "P30D" is "30 days". With `names`, `expiry_date` is "expiry date", and LONG_PAYMENT_TERMS loses its shouting."""
    words = _PERIOD.sub(lambda iso: period.in_words if (period := period_from_iso(iso[0])) else iso[0], words)
    if not names:
        return words
    words = _TERM.sub(lambda name: TERMS[name[1]].label.lower(), words)
    return _RULE.sub(lambda rule: rule[0].replace("_", " ").capitalize(), words)
