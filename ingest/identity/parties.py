"""Finds the parties: in the preamble if there is one, else on the cover, in signature blocks or as a publisher."""

import re
from collections.abc import Iterator
from itertools import islice

from ingest.identity.names import (
    has_legal_form,
    holds_an_office,
    is_name,
    is_organisation,
    name_at,
    name_key,
    without_role,
)
from ingest.identity.preamble import DESCRIBED, Preamble, read_preamble
from ingest.identity.terms import terms_in
from retrieval.contract_text import Span
from retrieval.identity import Party

_OPENING = 24_000  # characters: room for a cover and a long table of contents
_FIRST_PAGE = 4_000
_FIRST_LINES = 400
_MOST_TRIES = 12
_OFTEN = 5

_LIST_BEGINS = re.compile(
    r"\b(?:[Bb]etween|BETWEEN|[Aa]mong(?:st)?|AMONG(?:ST)?)\b(?: the (?:following )?(?:two )?[Pp]arties[^:.]{0,40}:)?"
    r"|\b(?:PARTIES|Parties)(?::|\n\n)|\b(?:entered into|made|executed) by\b(?! and)|(?=\b(?:Party|PARTY) A ?[:：(])"
)
_COMPARES = re.compile(r"(?i)(?:conflict|inconsistenc|discrepanc|difference)\w* $")
_NAME_MAY_BEGIN = re.compile(r"(?:^|(?<=[\s(]))(?=[^\Wa-z_]|[a-z]+[A-Z])")
_TERM_FOLLOWS = re.compile(r",? ?\((?:[\w ,]{0,40})[\"“‘']")
_INTRODUCTION = re.compile(r"(?:, (?:an?|with|having|hereinafter) | ?\((?:the |here[\w ,]{0,30})?[\"“‘'])")
_BYSTANDER = re.compile(r"(?i)exchange commission$|conduct authority|arbitration|stock (?:exchange|market)")
_SIGNED = re.compile(r"\b(?:By|BY|Per|Signature) ?:|/s/")
_SIGNS_FOR_ANOTHER = re.compile(r"(?i)\.?,?\s+(?:its|as) (?:\w+ )?(?:partner|manager|member|advis[eo]r|agent|trustee)")
_ON_BEHALF = re.compile(r"(?i:on behalf of|signed (?:by|for)|executed (?:as a deed )?by):? ")
_GREETING = re.compile(r"\bDear (?:(?:Mr|Mrs|Ms|Dr)\.? )?([A-Z][\w-]+)[:,]")
_GREETING_IN_FULL = re.compile(
    r"\bDear (?!Sir|Madam|Ladies|Valued|M[rs]s?\b|Dr\b)([A-Z][\w.-]+(?: [A-Z][\w.-]*){1,2})[:,]"
)
_SIDES = (
    r"company|customer|client|supplier|vendor|provider|seller|buyer|licensor|licensee|contractor|reseller|distributor"
    r"|landlord|tenant|lessor|lessee|lender|borrower|employer|employee|consultant|advis[eo]r|owner|purchaser"
    r"|controller|processor|discloser|recipient|(?:first|second|disclosing|receiving) party"
)
_ROW_LABEL = re.compile(rf"(?im)^({_SIDES})(?: legal)?(?: name)? ?[:·] ")
_FORM_LABEL = re.compile(rf"(?i)\b({_SIDES})(?: legal)?(?: name)? ?:\s{{1,2}}")
_ARTICLE_BEFORE = re.compile(r"[,(] ?[Aa]n? $")  # ", a Nevada Limited Liability Company" describes a party
_PUBLISHED_BY = re.compile(
    r"(?:(?:operated|provided|owned|offered|published|run|controlled) by|(?:contract|agreement) with|\byou and"
    r"|[Ww]e are|©(?: ?\d{4})?),? "
)
_COMMON_FORM = re.compile(r" (?:Inc|Ltd|LLC|Limited|Corporation|GmbH)\b\.?")
_WELCOME = re.compile(r"(?:Welcome to|[Tt]hanks?(?: you)? for (?:using|choosing)) ")


def find_parties(content: str) -> list[Party]:
    named = [party for party in _as_named(content) if not _BYSTANDER.search(party.name)]
    if all(" " in party.name for party in named):
        return named
    in_full = {name_key(party.name): party for party in reversed([_in_full(content, party) for party in named])}
    return list(reversed(in_full.values()))


def parties_introduced(opening: str) -> list[Party]:
    """Those that a preamble, a cover or a sheet of key terms lists. No signature block is looked at."""
    listed = _best_list(opening)
    if listed and len(listed.parties) > 1:
        return listed.parties
    found = _merged(listed.parties if listed else [], _in_a_table(opening))
    return found if len(found) > 1 else _merged(found, _introduced(opening[:_FIRST_PAGE]))


def _in_full(content: str, party: Party) -> Party:
    """The company that a short name stands for: "ACM" for 'American Champion Media, Inc. ("ACM")'."""
    if " " in party.name:
        return party
    opening = content[:_FIRST_PAGE]
    for other in _introduced(opening):
        if party.name in other.terms and is_organisation(other.name):
            return Party(other.name, other.span, tuple(dict.fromkeys((*other.terms, *party.terms))))
    for mention in islice(re.finditer(rf"(?i)(?<!\w){re.escape(party.name)}\b(?P<label> ·|:)?", opening), _MOST_TRIES):
        span = name_at(content, mention.end() + 1 if mention["label"] else mention.start())
        if span and has_legal_form(name := content[span.start : span.end]) and is_name(name):
            return Party(name, span, tuple(dict.fromkeys((party.name, *party.terms))))
    return party


def _as_named(content: str) -> list[Party]:
    listed = _best_list(content)
    if listed and len(listed.parties) > 1 and listed.introduced:
        return listed.parties
    if len(rows := _in_a_table(content)) == 2:
        return rows
    parties = listed.parties if listed else []
    introduced = _introduced(content[: _FIRST_PAGE + (parties[0].span.start if parties else 0)])
    if len(parties) > 1 and all(" " in party.name for party in parties):
        # A cover page names the parties, and the body gives their terms.
        by_name = {name_key(party.name): party for party in introduced}
        return [by_name.get(name_key(party.name), party) for party in parties]
    following = read_preamble(content, introduced[0].span.start).parties if introduced else []
    if len(unannounced := [each for each in following if not _is_a_thing(content, each)]) > 1:
        return unannounced
    parties = _merged(_merged(introduced[:3], parties), _addressee(content))
    if len(parties) < 2 or not all(" " in party.name for party in parties):
        parties = _merged(parties, [_apart(each, parties) for each in islice(_signatories(content), 4)])
    if len(parties) < 2:
        parties = _merged(parties, _labelled(content))
    return parties or _publisher(content) or _letterhead(content) or _most_named(content)


def _best_list(content: str) -> Preamble | None:
    """The first list that introduces two parties. Further down, "between" mostly speaks of other contracts."""
    best: Preamble | None = None
    for lead in islice(_LIST_BEGINS.finditer(content, 0, _OPENING), _MOST_TRIES):
        found = read_preamble(content, lead.end())
        found = found._replace(parties=[each for each in found.parties if not _is_a_thing(content, each)])
        is_a_comparison = _COMPARES.search(content, max(lead.start() - 30, 0), lead.start())
        if not found.parties or is_a_comparison or _is_of_another_contract(content, lead.start()):
            continue
        if best and best.introduced and not _share_a_party(best, found):
            continue
        if not found.introduced and not _is_a_cover(lead.start(), found):
            continue
        if best is None or _worth(found) > _worth(best):
            best = found
        if best.introduced > 1:
            break
    return best


def _is_a_thing(content: str, party: Party) -> bool:
    """A defined term, such as "the Order Form", takes an article and is given no other name."""
    if party.terms or is_organisation(party.name):
        return False
    return sum(content.count(f" {article} {party.name}", 0, _OPENING) for article in ("the", "a", "an")) > 1


def _worth(preamble: Preamble) -> tuple[int, int]:
    return min(len(preamble.parties), 2), min(preamble.introduced, 2)


def _is_a_cover(offset: int, found: Preamble) -> bool:
    """Tells bare names under a title from those of "the relationship between Acme and Reseller"."""
    has_company = any(is_organisation(party.name) for party in found.parties)
    return offset < (_FIRST_PAGE if has_company else _FIRST_LINES)


def _share_a_party(one: Preamble, other: Preamble) -> bool:
    return bool({name_key(each.name) for each in one.parties} & {name_key(each.name) for each in other.parties})


def _is_of_another_contract(content: str, offset: int) -> bool:
    sentence = re.split(r"\n\n|\. [A-Z]", content[max(offset - 300, 0) : offset])[-1]
    return offset > 1500 and bool(re.search(r"(?i)\b(?:whereas|that certain|means|pursuant to)\b", sentence))


def _introduced(opening: str) -> list[Party]:
    """Companies that are described or given a term in running text, as in a letter."""
    parties = []
    for mark in islice(_INTRODUCTION.finditer(opening), 30):
        span = _name_ending_at(opening, mark.start())
        if span is None:
            continue
        name = opening[span.start : span.end]
        terms = terms_in(opening[span.end : span.end + 300].split("\n\n")[0])
        if ((is_organisation(name) and terms) or DESCRIBED.match(opening, span.end)) and not _BYSTANDER.search(name):
            parties.append(Party(name, span, terms))
    return [each for each in parties if not _is_a_thing(opening, each)]


def _name_ending_at(content: str, end: int) -> Span | None:
    for start in _NAME_MAY_BEGIN.finditer(content, max(end - 90, 0), end):
        span = name_at(content, start.start())
        if span and end - 1 <= span.end <= end and not holds_an_office(content[span.start : span.end]):
            is_a_kind = _ARTICLE_BEFORE.search(content, max(span.start - 6, 0), span.start)
            return span if is_name(content[span.start : span.end]) and not is_a_kind else None
    return None


def _signatories(content: str) -> Iterator[Party]:
    """Companies named just above a signature line."""
    done = 0
    for line in islice(_SIGNED.finditer(content), _MOST_TRIES):
        for start in _NAME_MAY_BEGIN.finditer(content, max(line.start() - 140, done), line.start()):
            span = name_at(content, start.start(), through_and=True) if start.start() >= done else None
            span = span and without_role(content, span)
            if span and is_organisation(name := content[span.start : span.end]) and is_name(name):
                done = span.end
                if not _SIGNS_FOR_ANOTHER.match(content, span.end):
                    yield Party(name, span)
    for lead in islice(_ON_BEHALF.finditer(content, max(len(content) - _FIRST_PAGE, 0)), _MOST_TRIES):
        span = name_at(content, lead.end())
        if span and has_legal_form(name := content[span.start : span.end]) and is_name(name):
            yield Party(name, span)


def _apart(signing: Party, known: list[Party]) -> Party:
    """Two columns of signatures run together as "HERON CORPORATION OSPREY INC."."""
    for party in known:
        rest = signing.name[: -len(party.name) - 1]
        if signing.name.lower().endswith(f" {party.name.lower()}") and has_legal_form(rest) and is_name(rest):
            return Party(rest, Span(signing.span.start, signing.span.start + len(rest)))
    return signing


def _addressee(content: str) -> list[Party]:
    """The person whom a letter greets, under the full name above the greeting."""
    if (in_full := _GREETING_IN_FULL.search(content, 0, _FIRST_PAGE)) and is_name(in_full[1]):
        return [Party(in_full[1], Span(*in_full.span(1)), ("you",))]
    greeting = _GREETING.search(content, 0, _FIRST_PAGE)
    for line in re.finditer(r"(?m)^", content[: greeting.start()] if greeting else ""):
        span = name_at(content, line.start())
        name = content[span.start : span.end] if span else ""
        if span and greeting and " " in name and greeting[1] in name.replace(",", "").split() and is_name(name):
            return [Party(name, span, ("you",))]
    return []


def _in_a_table(content: str) -> list[Party]:
    """The first two rows of a sheet of key terms that each give a side and its name. A later one is a bystander's."""
    parties = []
    for label in _ROW_LABEL.finditer(content, 0, _FIRST_PAGE // 2):
        span = name_at(content, label.end(), through_and=True)
        if span and content.startswith(("\n", ",", " ("), span.end) and is_name(name := content[span.start : span.end]):
            parties.append(Party(name, span, (label[1],)))
    return _merged([], parties)[:2]


def _labelled(content: str) -> list[Party]:
    """Companies typed into a form: "Customer name: Acme Ltd"."""
    parties = []
    for label in islice(_FORM_LABEL.finditer(content, 0, _FIRST_PAGE), 4):
        span = name_at(content, label.end())
        if span and is_organisation(name := content[span.start : span.end]) and is_name(name):
            parties.append(Party(name, span, (label[1],)))
    return parties


def _letterhead(content: str) -> list[Party]:
    for line in re.finditer(r"(?m)^", content[:300]):
        span = name_at(content, line.start())
        if span and has_legal_form(name := content[span.start : span.end]) and is_name(name):
            return [Party(name, span)]
    return []


def _publisher(content: str) -> list[Party]:
    """Terms of service and privacy policies name one side only."""
    opening = content[:_FIRST_PAGE]
    named = []
    for lead in [*islice(_PUBLISHED_BY.finditer(content), _MOST_TRIES), *islice(_WELCOME.finditer(opening), 1)]:
        span = name_at(content, lead.end())
        if span and is_name(name := content[span.start : span.end].rstrip("!")):
            terms = terms_in(content[span.end : span.end + 200]) if _TERM_FOLLOWS.match(content, span.end) else ()
            if has_legal_form(name) or terms or lead.re is _WELCOME:
                named.append(Party(name, Span(span.start, span.start + len(name)), terms))
    for mark in islice(_TERM_FOLLOWS.finditer(opening), _MOST_TRIES):
        terms = terms_in(opening[mark.start() : mark.start() + 200])
        if "we" in map(str.lower, terms) and (span := _name_ending_at(opening, mark.start())):
            named.insert(0, Party(opening[span.start : span.end], span, terms))
    return sorted(named, key=lambda party: not has_legal_form(party.name))[:1]


def _most_named(content: str) -> list[Party]:
    """The company whose short name fills a text that speaks as "we"."""
    opening = content[:_OPENING]
    if opening.count(" we ") < _OFTEN:
        return []
    spans = (_name_ending_at(content, form.end()) for form in islice(_COMMON_FORM.finditer(content), _MOST_TRIES))
    named = [Party(content[span.start : span.end], span) for span in spans if span]
    counted = [(opening.count(party.name.replace(",", " ").split()[0]), party) for party in named]
    return [party for count, party in sorted(counted, key=lambda each: -each[0]) if count >= _OFTEN][:1]


def _merged(parties: list[Party], others: list[Party]) -> list[Party]:
    """Adds the parties that are new. Of two spellings of one name, the fuller is kept."""
    merged: list[Party] = []
    for other in parties + others:
        key = name_key(other.name)
        for position, party in enumerate(merged):
            if key in name_key(party.name) or key in map(name_key, party.terms):
                break
            if key.startswith(name_key(party.name)) and not has_legal_form(party.name):
                merged[position] = Party(other.name, other.span, (*(party.terms or [party.name]), *other.terms))
                break
        else:
            merged.append(other)
    return merged
