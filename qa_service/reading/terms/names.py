"""What a contract is called, what kind it is, who it is between and who signs it."""

from ingest.identity.signatories import find_signatories, first_signature
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.passages import Passages
from qa_service.values.contract_kinds import kind_between, kind_named
from retrieval.citations import cite


def title(passages: Passages) -> Field:
    source = passages.source
    words, span = source.identity.title, source.identity.title_span
    return Field.found(words, [cite(source, span)]) if words and span else Field.absent()


def parties(passages: Passages) -> Field:
    source = passages.source
    citations = [cite(source, party.span) for party in source.identity.parties]
    return (
        Field.found(source.party_names, citations)
        if citations
        else Field.undetermined("No party's name could be read.")
    )


def contract_kind(passages: Passages) -> Field:
    named, source = passages.read(title), passages.source
    if kind := kind_named(str(named.value or "")):
        return Field.found(kind, named.citations)
    if kind := kind_between(role for party in source.identity.parties for role in party.terms):
        party = next(each for each in source.identity.parties if kind_between(each.terms))
        return Field.found(kind, [cite(source, party.span)], note="Told by the parties' roles.")
    return Field.undetermined("Neither the title nor the parties' roles tell the kind.", named.citations)


def signatories(passages: Passages) -> Field:
    source = passages.source
    if spans := [each.name for each in source.text.signings] or find_signatories(source.text.content):
        return Field.found(
            [" ".join(source.text[each].split()) for each in spans], [cite(source, each) for each in spans]
        )
    mark = first_signature(source.text.content)
    return (
        Field.undetermined("No name could be read where it is signed.", [cite(source, mark)])
        if mark
        else Field.absent()
    )
