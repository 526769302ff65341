"""The kinds of contract, and the words of a title or a party's role that tell them apart."""

import re
from collections.abc import Iterable

from qa_service.values.patterns import any_case

# Each kind, with its words in a title and its words for a party.
_SIGNS = {
    "NDA": (r"m?nda\b|non-? ?disclosure|confidentiality|confidential disclosure|secrecy", "disclos(?:er|ing party)"),
    "employment": (r"employment|severance|offer letter|retention", "employee|executive|employer"),
    "lease": (r"(?:sub-?)?lease|tenancy|rental", "landlord|tenant|lessor|lessee"),
    "loan": (r"loan|credit|promissory|(?<=revolving )facility|facility(?= agreement)", "lenders?|borrowers?"),
    "guarantee": (r"(?<!for )guarant(?:y|ee)\b(?! maximum)", ""),
    "supply": (r"supply|manufactur|oem\b|odm\b|purchase order|sale of goods", "manufacturer"),
    "purchase": (r"purchase\b(?! order)|sale\b(?! of goods)|merger|acquisition", ""),
    "distribution": (r"distribut|resell|dealer\b|wholesale", "distributor|reseller"),
    "agency": (r"agency|sales representative|referral", ""),
    "franchise": (r"franchis", "franchis(?:or|ee)"),
    "licence": (r"(?:sub-?)?licen|eula\b", "licens(?:or|ee)"),
    "construction": (r"construction", ""),
    "marketing": (r"marketing|sponsor|endorsement|promotion|branding|advertis|affiliate", ""),
    "collaboration": (r"joint (?:venture|development)|alliance|collaborat|co-?operation|partner|co-development", ""),
    "data processing": (r"data (?:processing|protection)|dpa\b|business associate", ""),
    "settlement": (r"settlement", ""),
    "terms of use": (r"terms of (?:use|service)", ""),
    "services": (
        r"servic|consult|maintenance|support|hosting|outsourc|transportation|statement of work|contractor|cloud"
        r"|saas\b|msa\b",
        "consultant|service provider",
    ),
}
CONTRACT_KINDS = (*_SIGNS, "other")
_IN_A_TITLE = {kind: any_case(rf"\b(?:{words})") for kind, (words, _) in _SIGNS.items()}
_NEXT_SUBJECT = any_case(r",| and | & ")


def kind_named(title: str) -> str | None:
    """By a title's first subject, and that by its last word: a "Construction Loan and Guarantee" is a loan."""
    for subject in _NEXT_SUBJECT.split(title):
        found = [(match.start(), kind) for kind, words in _IN_A_TITLE.items() if (match := words.search(subject))]
        if found:  # nearly anything can be called a service
            return max(found, key=lambda each: (each[1] != "services", each[0]))[1]
    return None


def kind_between(roles: Iterable[str]) -> str | None:
    """Where the parties' roles point to one kind alone."""
    kinds = {kind for role in roles for kind, (_, words) in _SIGNS.items() if re.fullmatch(words, role.lower())}
    return kinds.pop() if len(kinds) == 1 else None
