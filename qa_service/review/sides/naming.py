"""Puts a playbook's words for the parties into a contract's own: "the Supplier" becomes "Provider"."""

import re

from qa_service.review.risk.perspective import Sides, Trade, trade_of
from qa_service.review.sides.standing import party_on
from retrieval.identity import Party

_ROLES: dict[Trade, str] = {
    "buyer": "Customer|Client|Buyer|Purchaser",
    "seller": "Supplier|Vendor|(?:Service )?Provider|Seller",
}
# "Customer Data" is a defined term, and "the Supplier's" is the party.
_IN_WORDING = re.compile(
    rf"(?:\b[Tt]he )?\b(?:(?P<buyer>{_ROLES['buyer']})|(?P<seller>{_ROLES['seller']}))\b(?! [A-Z][a-z])"
)
_IN_A_POLICY = re.compile(
    rf"\b(?:the (?:(?P<buyer>{_ROLES['buyer']})|(?P<seller>{_ROLES['seller']})|(?P<other>other side|counterparty))"
    rf"|^(?:(?P<bare_buyer>{_ROLES['buyer']})|(?P<bare_seller>{_ROLES['seller']}))s?"
    r"|(?P<we>we|(?-i:us))|(?P<our>our)|^(?P<they>they))\b",
    re.IGNORECASE,
)


def called(party: Party, content: str) -> str:
    """The word that the contract uses most for it, with "the" if that is its habit."""
    term = max((*party.terms, party.name), key=lambda each: len(re.findall(rf"\b{re.escape(each)}\b", content)))
    if party.name.casefold() == term.casefold() and party.terms and term.islower():
        term = party.name
    pattern = re.escape(term)
    articled = len(re.findall(rf"\b[Tt]he {pattern}\b", content))
    return f"the {term}" if 2 * articled > len(re.findall(rf"\b{pattern}\b", content)) else term


def party_in_trade(trade: Trade, sides: Sides, we_are: Trade | None) -> Party | None:
    """By which side the playbook is written for, or else by what the contract calls the parties."""
    if we_are and (party := party_on("ours" if we_are == trade else "theirs", sides)):
        return party
    peers = sides.named if sides.named[1:] else sides.all
    if len(own := [each for each in peers if trade_of(each) == trade]) == 1:
        return own[0]
    if len(peers) == 2 and not own and len(rest := [each for each in peers if not trade_of(each)]) == 1:
        return rest[0]
    return None


def in_its_terms(wording: str, sides: Sides, we_are: Trade | None, content: str) -> str | None:
    """None if it names a party that cannot be found in the contract."""
    trades: dict[str, Trade] = {each: each for each in _ROLES}
    parties = {
        each[0]: party_in_trade(trades[each.lastgroup or ""], sides, we_are) for each in _IN_WORDING.finditer(wording)
    }
    names = {words: called(party, content) for words, party in parties.items() if party}
    if len(names) < len(parties):
        return None
    wording = _IN_WORDING.sub(lambda role: names[role[0]], wording)
    own = max(
        ("Agreement", "agreement", "Contract", "contract", "Lease", "Order"),
        key=lambda each: len(re.findall(rf"[Tt]his {each}\b", content)),
    )
    return sentence_case(re.sub(r"(?<=\b[Tt]his )Agreement\b", own, wording))


def policy_in_its_terms(policy: str, sides: Sides, we_are: Trade | None, content: str) -> str | None:
    """None if it names a side that cannot be told. "The vendor must not sell our data" itself says who we are."""
    mentions = list(_IN_A_POLICY.finditer(policy))
    kinds = {(each.lastgroup or "").removeprefix("bare_") for each in mentions}
    buyer, seller = (party_in_trade(trade, sides, we_are) for trade in _ROLES)
    implied = {frozenset(["seller"]): buyer, frozenset(["buyer"]): seller}.get(frozenset(kinds & _ROLES.keys()))
    we, they = sides.yours or implied, party_on("theirs", sides)
    if kinds & {"we", "our"}:
        buyer, seller = buyer or they, seller or they
    parties = {"buyer": buyer, "seller": seller, "we": we, "our": we, "they": they, "other": they}
    names = {kind: called(party, content) for kind in kinds if (party := parties[kind])}
    if len(names) < len(kinds):
        return None

    def name(mention: re.Match[str]) -> str:
        kind = (mention.lastgroup or "").removeprefix("bare_")
        return names[kind] + "'s" * (kind == "our")

    return sentence_case(_IN_A_POLICY.sub(name, policy))


def speaks_of_us(policy: str) -> bool:
    return any(each.lastgroup in ("we", "our", "they", "other") for each in _IN_A_POLICY.finditer(policy))


def sentence_case(words: str) -> str:
    return re.sub(r"(^|\. )the\b", r"\1The", words)
