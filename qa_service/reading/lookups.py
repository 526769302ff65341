"""Questions that the contract's structure answers: a clause by its number, a defined term, the title, the parties."""

import re

from ingest.margins import REFERENCE
from qa_service.reading.passages import LONGEST_PASSAGE, with_its_list
from qa_service.reading.question import Question
from qa_service.shelf import OpenContract
from retrieval.contract_text import Clause, ContractText, Span
from retrieval.references import label_path
from retrieval.terms import terms

_KINDS = r"clause|section|sec\.?|article|art\.?|paragraph|para\.?|§+"
_ATTACHMENTS = "exhibit|schedule|annex|appendix|attachment"
_NUMBER = r"\d{1,3}(?:\.\d{1,3})*(?: ?\([a-z]{1,4}\))*"
_CLAUSE = re.compile(
    rf"(?<!\w)(?:(?:{_KINDS}) ?(?P<number>{_NUMBER}|[ivxl]{{1,6}}\b)"
    rf"|(?P<attachment>(?:{_ATTACHMENTS}) (?:\d+(?:\.\d+)*|(?-i:[A-Z]{{1,3}})|[b-z]|a(?=\W*$| (?:says?|covers?)))\b)"
    rf"|(?<![$€£.,])(?P<bare>\d{{1,2}}\.\d{{1,2}}(?: ?\([a-z]{{1,4}}\))*)(?![\d%]| (?:percent|million|times|years)))"
    r"(?! of the (?!agreement|contract))",
    re.IGNORECASE,
)
_ASKING_FOR_ALL = frozenset(
    terms(
        "mean read show quote summarise summarize summary explain text wording provide state cover contain give"
        " print full exactly agreement contract say says said tell please clause section"
    )
)
_ASKING_FOR_MEANING = re.compile(r"(?i)\b(?:defin\w+|mean(?:s|t|ing)?|counts? as|qualif\w+ as|constitutes?)\b")
_WHAT_IS = re.compile(r"(?i)^\W*wh(?:at|o)(?:['’]s| is| are)\b")
_WHAT_IS_A_TERM = re.compile(r"\W*(?i:what(?:['’]s| is) an?) [\"“]?([A-Z][a-z]+(?: [A-Z][a-z]+)*)\W*")
_ASKING_FOR_NUMBER = re.compile(
    r"(?i)\W*(?:what(?:['’]s| is) )?(?:the |its |this )?(?:(?:contract|agreement|reference)(?:['’]s)? ){1,2}"
    r"(?:number|no|id|ref|reference)(?: (?:of|for) (?:this|the) \w+)?\W*"
)
_OWN_NUMBER = re.compile(r"(?i)(?:contract|agreement|(?:our |document )?ref)|\S+$")
_ORDER = re.compile(r"(?i:(?:purchase )?order|p\.?o\b\.?)")
_ASKING_FOR_ORDER = re.compile(
    rf"(?i)\W*(?:what(?:['’]s| is) )?(?:the |its |our )?{_ORDER.pattern} (?:number|no|ref)\W*"
)
_ASKING_ABOUT = re.compile(r"(?i)\b(?:says? (?:about|on|regarding)|tell me about)\b")
_MEANING_TERMS = frozenset(
    terms("define defined definition mean means meaning meant count qualify constitute term word")
)


def clause_asked_for(contract: OpenContract, question: Question) -> tuple[str, Clause | None, bool] | None:
    """The label that the question gives, its clause, and whether it asks for nothing but that clause."""
    match = _CLAUSE.search(question.text)
    if match is None:
        return None
    label = match["number"] or match["attachment"] or match["bare"]
    clause = _clause_labelled(contract.source.text, label)
    rest = terms(question.text[: match.start()] + " " + question.text[match.end() :])
    asks_for_all = set(rest) <= _ASKING_FOR_ALL
    return (label, clause, asks_for_all) if clause or asks_for_all else None


def clause_headed(text: ContractText, question: Question) -> list[Span]:
    """ "What does it say about payment?" is never unanswered where a clause has that heading."""
    subject = set(question.query.terms) if _ASKING_ABOUT.search(question.text) else None
    headed = (each for each in text.clauses if subject and set(terms(each.heading or "")) == subject)
    return next(filter(None, (passages_in(text, Span(each.start, each.end)) for each in headed)), [])


def definition_asked_for(contract: OpenContract, question: Question) -> Span | None:
    asks_for_meaning = _ASKING_FOR_MEANING.search(question.text)
    if not asks_for_meaning and not _WHAT_IS.match(question.text):
        return None
    asked = f" {' '.join(question.query.terms)} "
    subject = set(question.query.terms) - _MEANING_TERMS
    named = []
    for definition in contract.index.definitions:
        own = terms(definition.term)
        if not own or f" {' '.join(own)} " not in asked or definition.kind == "pointer":
            continue
        # "What is the Term?" is better served by the ranker than by wherever that word is introduced.
        is_wanted = asks_for_meaning or (definition.kind == "stated" and not question.is_typed)
        if is_wanted and len(subject & set(own)) >= (0.6 if asks_for_meaning else 1) * len(subject) > 0:
            named.append((len(own), definition.kind == "stated", -definition.span.start, definition.sentence))
    return with_its_list(contract.source.text, max(named)[-1]) if named else None


def unused_term_asked_for(text: ContractText, question: Question) -> str | None:
    """ "What is a Business Day?" is not answered by a text that never uses those words."""
    asked = _WHAT_IS_A_TERM.fullmatch(question.text)
    return asked[1] if asked and not re.search(r"\W+".join(asked[1].split()), text.content, re.IGNORECASE) else None


def identity_asked_for(contract: OpenContract, question: Question) -> tuple[Span, str] | None:
    """The passage and the value."""
    identity, text = contract.source.identity, contract.source.text
    if reference := _reference_asked_for(text, question):
        return reference
    if question.clause_type == "document_name" and identity.title and identity.title_span:
        return identity.title_span, identity.title
    if question.clause_type == "parties" and (spans := sorted(each.span for each in identity.parties if each.span.end)):
        first, last = spans[0], spans[-1]
        named = Span(first.start, last.end) if 0 < last.end - first.start <= LONGEST_PASSAGE else first
        around = [named, *(each for each in text.sentences if each.overlaps(named))]
        whole = Span(min(each.start for each in around), max(each.end for each in around))
        return whole if whole.end - whole.start <= LONGEST_PASSAGE else named, "; ".join(contract.source.party_names)
    return None


def _reference_asked_for(text: ContractText, question: Question) -> tuple[Span, str] | None:
    """The contract's own number, where a line gives nothing else, as one from a header does."""
    asks_for_order = _ASKING_FOR_ORDER.fullmatch(question.as_asked)
    if not (asks_for_order or _ASKING_FOR_NUMBER.fullmatch(question.text)):
        return None
    label = _ORDER if asks_for_order else _OWN_NUMBER
    lines = (each for each in text.sentences if each.end - each.start < 80 and label.match(text[each]))
    found = [each for each in lines if REFERENCE.fullmatch(text[each])]
    return (found[0], text[found[0]].split()[-1].lstrip("#")) if found else None


def passages_in(text: ContractText, span: Span) -> list[Span]:
    """Its sentences, run together into passages that are short enough to quote."""
    passages: list[Span] = []
    for sentence in (text.sentences[at] for at in text.sentences_in(span)):
        if passages and sentence.end - passages[-1].start <= LONGEST_PASSAGE:
            passages[-1] = Span(passages[-1].start, sentence.end)
        else:
            passages.append(sentence)
    return passages


def _clause_labelled(text: ContractText, label: str) -> Clause | None:
    from_outline = text.clause_named(label) or text.clause_named(f"Article {label}")
    wanted = label_path(label)
    return from_outline or next(
        (each for each in text.clauses if each.label and label_path(each.label) == wanted), None
    )
