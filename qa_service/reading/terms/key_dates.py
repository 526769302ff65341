"""When a contract was made, when it starts and when it ends."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain

from ingest.identity.signatories import SIGNING_BEGINS
from qa_service.reading.terms.field import REDACTED, Field
from qa_service.reading.terms.law import order_of_dates
from qa_service.reading.terms.passages import Passage, Passages
from qa_service.reading.terms.term import initial_term, term_passages, under_term_heading
from qa_service.values.dates import Date, find_dates
from qa_service.values.periods import Period, period_from_iso
from qa_service.values.roles import dates_by_role, periods_by_role
from retrieval.citations import cite, distinct_citations
from retrieval.contract_text import Span

_COVER = 1200  # characters
_OPENING = 3000
_MOST_SIGNATURES = 6
_MAY_CHANGE = "Another event may change it."
_SURE, _LIKELY = 0.5, 0.1  # the clause ranker's confidence

_NAMES_ITSELF = re.compile(r"\b(?:this|these)\b|\b(?:made|entered into|between|among)\b", re.IGNORECASE)
# "... the Supply Agreement dated ..." is another contract's date.
_OF_ANOTHER = re.compile(
    r"(?:\bagreement ?[:·] (?:\w+ ){1,5}dated|\bwhereas\b|"
    r"\bthat certain\b|\b(?:amends?|pursuant to|under|parties to|entered into an?|to th(?:e|at)"
    r"|supersedes?)\b[^.;]{0,100}?"
    r"\b(?:agreement|contract)\b|\b(?:an?|by) (?:\w+ ){0,2}(?:assignment|letter|note),? dated)(?![^.;]*\b(?:is"
    r"|are) (?:hereby )?(?:made|entered|dated|effective))[^.;]*$",
    re.IGNORECASE,
)
_FILING_FOOTER = re.compile(r"\bSource: [^\n]*$")
_AS_OF = re.compile(r"\bas of (?:the |this )?$", re.IGNORECASE)
_RECITAL = re.compile(r"\W*(?:and )?whereas\b", re.IGNORECASE)
_TESTIMONIUM = re.compile(r"in witness|\b(?:executed|signed)\b|\bdated this", re.IGNORECASE)
_SIGNATURE = re.compile(r"/s/|\bBy ?:|IN WITNESS|In [Ww]itness|\bSign(?:ed|ature)\b|\bSIGNED\b|\(signature\)")
_DATE_LABEL = re.compile(r"\bDated?(?: [Ss]igned| of [Ss]ignature)? ?:?[\s_]{0,12}$")
_OTHER_DATE_LABEL = re.compile(
    r"(?:[\w-]+ )?(?!agreement|contract|effective|order|issue|execution|sign|revis)[a-z-]+ date ?: ?", re.IGNORECASE
)
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{3,}")
_ANNEX = re.compile(r"(?<=\n\n)(?:EXHIBIT|Exhibit|SCHEDULE|Schedule|APPENDIX|Appendix|ANNEX|Annex) ")
_START_TERM = r"(?:effective|commencement|start) date"
_DEFINES_START = re.compile(
    rf"{_START_TERM}[\"”]?(?:\)| ?:| means| shall| is| of this| will|[.,]?[\"”]\))|^\W?(?:\w+ )?{_START_TERM}\W? ·",
    re.IGNORECASE,
)
_OTHER_START = re.compile(r"[\"“](?!Agreement|Contract|Lease|Term)(?:[A-Z]\w+ )+(?:Commencement|Start) Date")
_STARTS = re.compile(
    r"\b(?:agreement|contract|term|amendment)\b[^.;]{0,120}\b"
    r"(?:effective|commenc|begin|start|takes? effect|into (?:force|effect))",
    re.I,
)
_ITS_OWN_DATE = re.compile(
    r"(?:date|day)(?: and year)? (?:hereof|of th(?:is|e) (?:agreement|contract)|of this \w+|first|above|written"
    r"|set (?:forth|out) (?:above|at the (?:beginning|top|head)|in the (?:preamble|first|opening|introduct)))"
    r"|\bfirst (?:above )?(?:written|stated|set forth)"
    r"|\b(?:date|meaning)\b[\w ]{0,30} (?:in|on) the "
    r"(?:cover|face|first page|preamble|(?:first|opening|introductory) para)",
    re.I,
)
_ON_SIGNING = re.compile(
    r"\b(?:last|later|latest|final|most recent)\b[^.;]{0,40}\b(?:sign|execut)"
    r"|\b(?:upon|on|date of) (?:its |the )?(?:full |actual |mutual )?(?:sign|execut)"
    r"(?!\w+ of (?:the|an?) (?-i:(?:[A-Z]\w+ )+Agreement))"
    r"|\b(?:sign\w+|execution) date"
    r"|\b(?:date (?:(?:up)?on which |that )?|when |once |after )(?:it|this \w+|the agreement|(?:both|the|all) parties) "
    r"(?:is |(?:has|have|shall have) (?:been )?)?(?:fully |duly )?(?:sign|execut)"
    r"|\b(?:when|once|after being) (?:fully |duly )?(?:signed|executed)|\bcompletion of (?:the )?(?:sign|execut)",
    re.I,
)
_AFTER_SIGNING = re.compile(r"\bdays? (?:after|following) (?:the )?(?:date of )?(?:sign|execut)", re.IGNORECASE)
_COUNTED_FROM_START = re.compile(rf"{_START_TERM}|date (?:hereof|of this|first)", re.IGNORECASE)
_COUNTED_FROM_EVENT = re.compile(
    r"\b(?:from|after|following|upon|on|of) (?:the )?(?:\w+ ){0,3}"
    r"(?:launch|closing|approval|sale|delivery|acceptance|completion|opening|service date)"
    r"|\b(?:from|after|following) the date (?:on which|when|that)",
    re.I,
)
_AFTER_AN_EVENT = re.compile(
    r"\b(?:years?|months?)\)? (?:from|after|following) (?:the )?(?:\w+ ){0,3}(?:launch|approval|sale|termination)"
    r"|anniversary of the (?-i:(?:[A-Z]\w+ ){2,})effective date",
    re.I,
)
_RUNS_FROM = re.compile(r"[\"”)]*(?: period| term)? (?:from and after|from|after|following) ", re.IGNORECASE)
_IS_THE_START = re.compile(
    r"(?:and including )?(?:the |its |this |such |said |that )?(?:\w+ )?"
    r"(?:date (?:of |on which )?(?:the |its )?)?[\"“]?"
    r"(?:effective|commenc|start|begin|sign|execut|inception|agreement|contract|(?:entry|coming) into"
    r"|here(?:of|on)|today)"
    r"|(?:the |its |such |said |that )date(?! (?:of|on which|when|that|the|an?)\b| (?-i:[A-Z]))",
    re.IGNORECASE,
)
_FROM_MAKING = re.compile(
    r"(?:anniversary of|from|after|following|(?:commenc|begin|start)\w* (?:on|as of)) the date (?:hereof|of this)",
    re.IGNORECASE,
)
_FROM_AGREEMENT_DATE = "No start is given, so that is the agreement's date."
_END_LABEL = re.compile(
    r"(?=[CEMT])(?<![a-z] )(?:(?:Expir\w+|End|Termination|Maturity) [Dd]ate"
    r"|(?:EXPIR\w+|END|TERMINATION|MATURITY) DATE|Contract [Ee]nd)"
    r"[\"”]?(?: ?[:·]| means| shall mean| is| shall be)"
)
_TERM_LABEL = re.compile(
    r"(?=[CST])(?<![a-z] )\b(?:Term|TERM|(?:Contract|Subscription|Service) (?:Period|Term)) ?[:·]\s+[^\n]{10,90}"
)
_NAMED_AS_END = re.compile(r" ?\(the [\"“](?:Expir\w+|End|Maturity) Date")
_ENDLESS = re.compile(
    r"perpetu|indefinite(?:ly| (?:term|period|time|duration))"
    r"|(?:unlimited|unspecified|no fixed) (?:term|period|duration|time)"
    r"|\bunless and until\b|\b(?:until|when) (?:(?:it|this \w+) is |such time as it is |otherwise )?(?:terminated"
    r"|cancell?ed|ended)"
    r"|\buntil (?:its )?termination (?:as|in|pursuant|under|by)"
    r"|\buntil (?:either|a|one) party (?:\w+ )?(?:terminates|ends|gives)"
    r"|(?:effect|force|thereafter),? unless (?:\w+ )?terminated(?![^.;]*\b(?:until|for)\b)",
    re.IGNORECASE,
)
_HAS_AN_END = re.compile(
    r"(?<!unless and )\buntil\b(?! (?:\w+ ){0,3}terminated)|\bso long as|\bexpire|\bend(?:s|ing)? (?:on|upon)"
    r"|\bterminates? (?:up)?on|\bfor the\b",
    re.IGNORECASE,
)
# The next sentence may give the dates: "The term is five years. It begins on ... and expires on ...".
_GOES_ON_ABOUT_IT = re.compile(
    r"(?:It|(?:That|This|Such|The) (?:[Ii]nitial )?(?:[Tt]erm|[Pp]eriod))(?: shall| will)? "
    r"(?:begin|commence|start|run|end|expire|terminate)s?\b"
)
_WHICHEVER = re.compile(r"\b(?:earli|lat)(?:er|est) (?:of|to occur)|whichever|first to occur", re.IGNORECASE)


def agreement_date(passages: Passages) -> Field:
    return passages.read(_KeyDates).agreement_date()


def effective_date(passages: Passages) -> Field:
    return passages.read(_KeyDates).effective_date(passages.read(agreement_date), passages.read(term_passages))


def perpetual(passages: Passages) -> Field:
    """Yes where the contract has no end of its own, and runs until somebody ends it."""
    if passages.read(expiry_date).value or passages.read(initial_term).outcome != "absent":
        return Field.absent()
    term = passages.read(term_passages)
    for passage in term[:2]:
        is_the_term = under_term_heading(passages, passage) or passages.confidence(passage, "expiration_date") > _LIKELY
        endless = _ENDLESS.search(passage.words) if is_the_term else None
        if endless and not _HAS_AN_END.search(passage.words, 0, endless.start()):
            return Field.found(True, passages.cite(passage))
    if term and not _HAS_AN_END.search(term[0].words) and passages.confidence(term[0], "expiration_date") >= _SURE:
        return Field.undetermined("The clause on the term could not be read.", passages.cite(term[0]))
    return Field.absent()


def expiry_date(passages: Passages) -> Field:
    length, made, start = map(passages.read, (initial_term, agreement_date, effective_date))
    return passages.read(_KeyDates).expiry_date(passages.read(term_passages), length, made, start)


class _KeyDates:
    def __init__(self, passages: Passages) -> None:
        self._passages = passages
        self._order = passages.read(order_of_dates)
        self._content = passages.source.text.in_force

    def agreement_date(self) -> Field:
        """The date in the preamble, else on the cover, else that of the last signature."""
        doubtful: Field | None = None
        for field in self._dates_of_making():
            if field.value:
                return field
            doubtful = doubtful or field
        return doubtful or Field.absent()

    def effective_date(self, agreement_date: Field, term: list[Passage]) -> Field:
        defined = self._defining_start()
        going_on = self._going_on(term[:1])
        for passage in [*defined[:3], *self._preamble(), *term[:2], *going_on]:
            if passage not in [*defined, *going_on] and not _STARTS.search(passage.words):
                continue
            if starts := [each for each in dates_by_role(passage.words)["start"] if _is_own(passage, each)]:
                return self._field(starts[0], passage)
            on_signing = _ON_SIGNING.search(passage.words) and not _AFTER_SIGNING.search(passage.words)
            borrowed = (self._signed() or agreement_date) if on_signing else None
            borrowed = agreement_date if _ITS_OWN_DATE.search(passage.words) else borrowed
            if passage in defined and passage in self._passages.cited_by(agreement_date)[:1] and not borrowed:
                is_beside = re.search(r"\d{4}\W{0,4}\((?:the |this )?[\"“]?Effective Date", passage.words)
                borrowed = agreement_date if is_beside else None
            if borrowed and borrowed.value:
                return borrowed.model_copy(
                    update={"citations": distinct_citations(self._passages.cite(passage) + borrowed.citations)}
                )
        if defined:
            return Field.undetermined("It is defined without a calendar date.", self._passages.cite(defined[0]))
        return Field.absent()

    def expiry_date(self, term: list[Passage], initial_term: Field, made: Field, start: Field) -> Field:
        """As stated, or else counted from the start by the initial term."""
        for passage in term[:3]:
            if ends := dates_by_role(passage.words)["end"]:
                note = _MAY_CHANGE if _WHICHEVER.search(passage.words) else None
                return self._field(ends[0], passage, note)
            if initial_term.citations and initial_term.citations[0].span == passage.span:
                break
        going_on = {each: dates_by_role(each.words) for each in self._going_on(self._passages.cited_by(initial_term))}
        stated_ends = (self._field(roles["end"][0], each) for each, roles in going_on.items() if roles["end"])
        if stated := next(chain(self._labelled_end(), stated_ends), None):
            return stated
        for passage, roles in going_on.items():
            if roles["start"]:
                return counted_expiry(initial_term, self._field(roles["start"][0], passage))
        if initial_term.outcome == "absent":
            cited = self._passages.cite(*term[:1])
            return Field.undetermined("The term does not end on a stated date.", cited) if term else Field.absent()
        from_making = start.outcome == "absent" or _FROM_MAKING.search(initial_term.citations[0].supporting_quote)
        end = counted_expiry(initial_term, made if from_making else start)
        is_assumed = start.outcome == "absent" and end.counted_from and end.counted_from.isoformat() == made.value
        return end.but(note=f"{end.note} {_FROM_AGREEMENT_DATE}") if is_assumed else end

    def _going_on(self, term: list[Passage]) -> list[Passage]:
        return [
            each for own in term[:1] for each in self._passages.after(own, 1) if _GOES_ON_ABOUT_IT.match(each.words)
        ]

    def _dates_of_making(self) -> Iterator[Field]:
        starts = []
        for passage in self._preamble():
            roles = dates_by_role(passage.words)
            # A long list of parties may stand between "is made" and "as of ...".
            as_of = [each for each in find_dates(passage.words) if _AS_OF.search(passage.words, 0, each.span.start)]
            made = roles["made"] or [each for each in as_of if each not in roles["start"]]
            yield from (self._field(each, passage) for each in made[:1] if _is_own(passage, each))
            starts += [self._field(each, passage) for each in roles["start"][:1] if _is_own(passage, each)]
        yield from self._on_cover()
        yield from self._after_parties()
        if signed := self._signed():
            yield signed
        yield from starts
        for passage in self._defining_start()[:2]:
            stated = (each for each in dates_by_role(passage.words)["start"] if _is_own(passage, each))
            yield from (self._field(each, passage, "It gives only its effective date.") for each in stated)

    def _defining_start(self) -> list[Passage]:
        stems = ("effective date", "commencement date", "start date")
        found = self._passages.holding(*stems, matching=_DEFINES_START)
        return sorted(found, key=lambda each: bool(_OTHER_START.search(each.words[:80])))

    def _labelled_end(self) -> Iterator[Field]:
        """As in a form or a definition: "Expiration Date: 31 May 2027"."""
        for label in _END_LABEL.finditer(self._content):
            for found in find_dates(self._content[label.end() : label.end() + 40])[:1]:
                if found.span.start < 5:
                    yield self._field_at(found, Span(label.start(), label.end() + found.span.end))
        for label in _TERM_LABEL.finditer(self._content):
            for found in dates_by_role(label[0])["end"][:1]:
                yield self._field_at(found, Span(label.start(), label.start() + found.span.end))
        for passage in self._passages.holding("expiration date", "expiry date", "end date", "maturity date"):
            named = (each for each in find_dates(passage.words) if _NAMED_AS_END.match(passage.words, each.span.end))
            yield from (self._field(each, passage) for each in named)

    def _preamble(self) -> list[Passage]:
        text, parties = self._passages.source.text, self._passages.source.identity.parties
        at = parties[0].span.start if parties and parties[0].terms else 0
        near = [*text.sentences_in(Span(max(at - _COVER, 0), at + _OPENING // 2 if at else _OPENING))]
        if at > len(self._content) // 2:  # the parties' names came from the signatures
            near = [*text.sentences_in(Span(0, _COVER)), *near]
        return [passage for passage in map(self._passages.all.__getitem__, near) if _NAMES_ITSELF.search(passage.words)]

    def _on_cover(self) -> Iterator[Field]:
        """A date that stands on a line of its own, or after "Dated"."""
        for found in find_dates(SIGNING_BEGINS.split(self._content[:_OPENING])[0]):
            before = self._content[max(found.span.start - 120, 0) : found.span.start].rsplit("\n\n", 1)[-1]
            is_labelled = re.search(
                r"(?i)\b(?:dated?|effective|made|updated|revised)(?: as of| on| the| this)* ?:? ?$", before
            )
            is_labelled = is_labelled if len(_LOWER_CASE_WORD.findall(before)) < 8 else None  # prose dates other things
            is_another = _OF_ANOTHER.search(before) or _OTHER_DATE_LABEL.fullmatch(before)
            if (is_labelled or (len(before) < 4 and found.span.start < _COVER)) and not is_another:
                yield self._field_at(found, Span(found.span.start - len(before), found.span.end))

    def _after_parties(self) -> Iterator[Field]:
        """The full stops of an address may have cut "as of ..." off from the start of the preamble."""
        for party in self._passages.source.identity.parties[-1:]:
            rest = self._content[party.span.end : party.span.end + 500].split("\n\n")[0]
            for found in find_dates(rest)[:1] if party.terms else []:
                if re.search(r"\),? (?:as of|on) (?:the |this )?$", rest[: found.span.start]):
                    yield self._field_at(found, Span(party.span.start, party.span.end + found.span.end))

    def _signed(self) -> Field | None:
        """The latest date in the first block of signatures that has any."""
        for mark, _ in zip(_SIGNATURE.finditer(self._content), range(_MOST_SIGNATURES), strict=False):
            start = max(mark.start() - 200, 0)
            block = _ANNEX.split(self._content[start : mark.start() + 900])[0]
            fields = []
            for found in find_dates(block):
                line = block[: found.span.start].rsplit("\n\n", 1)[-1]
                is_prose = len(_LOWER_CASE_WORD.findall(line)) > 2 and not _DATE_LABEL.search(line)
                if (
                    found.readings
                    and not _FILING_FOOTER.search(line)
                    and (not is_prose or _TESTIMONIUM.search(line[-200:]))
                ):
                    quoted = Span(start + found.span.start - len(line), start + found.span.end)
                    fields.append(
                        self._field_at(found, quoted if len(line) < 300 else Span(start + found.span.start, quoted.end))
                    )
            if fields:
                return max(fields, key=lambda field: str(field.value or ""))
        certified = [
            self._field_at(found, Span(name.start, day.end))
            for name, day in self._passages.source.text.signings
            for found in find_dates(self._content[slice(*day)].replace(" / ", "/"))
        ]
        return max(certified, key=lambda field: str(field.value or ""), default=None)

    def _field(self, found: Date, passage: Passage, note: str | None = None) -> Field:
        return self._field_at(found, passage.span, note)

    def _field_at(self, found: Date, quoted: Span, note: str | None = None) -> Field:
        citations = [cite(self._passages.source, quoted)]
        if value := found.value(self._order):
            return Field(value=value.isoformat(), outcome="found", citations=citations, note=note)
        either = " or ".join(reading.isoformat() for reading in found.readings)
        return Field.undetermined(f"The date could be {either}." if either else REDACTED, citations)


def _is_own(passage: Passage, found: Date) -> bool:
    before = passage.words[: found.span.start]
    is_recited = _RECITAL.match(before) and "this agreement" not in before[-120:].lower()
    return not is_recited and not _OF_ANOTHER.search(before[-300:])


def counted_expiry(initial_term: Field, start: Field) -> Field:
    period = period_from_iso(str(initial_term.value))
    if period is None or period.count is None:
        return initial_term
    words = " ".join(initial_term.citations[0].supporting_quote.split())
    stated = [] if _FROM_MAKING.search(words) else [each.value() for each in dates_by_role(words)["start"]]
    # What is said well after the length is about something else.
    near = words[: next((each.span.end for each in periods_by_role(words)["term"]), len(words)) + 70]
    names_an_event = _COUNTED_FROM_EVENT.search(near) and not _COUNTED_FROM_START.search(near)
    from_event = names_an_event or _AFTER_AN_EVENT.search(near) or _runs_from_an_event(words)
    first = stated[0] if stated else date.fromisoformat(str(start.value)) if start.value else None
    if first is None or from_event or period.business_days or (period.days or 0) > 365_000:
        return Field.undetermined("The term has a length, but no start date to count from.", initial_term.citations)
    citations = initial_term.citations + [
        each for each in start.citations if not stated and each not in initial_term.citations
    ]
    end = end_after(period, first, words)
    return end.but(citations=citations, note=f"{end.note} {_MAY_CHANGE}" if _WHICHEVER.search(words) else end.note)


def _runs_from_an_event(words: str) -> bool:
    """Events are too many to list, so whatever a term runs from is one, unless it is a date or the contract's start."""
    for period in periods_by_role(words)["term"][:1]:
        if runs_from := _RUNS_FROM.match(words, period.span.end):
            rest = words[runs_from.end() :][:60]
            is_a_date = any(each.span.start < 20 for each in find_dates(rest))
            return not (
                is_a_date or _IS_THE_START.match(rest) or _ITS_OWN_DATE.search(rest) or _ON_SIGNING.search(rest)
            )
    return False


def end_after(length: Period, first: date, wording: str) -> Field:
    """A year that commences on 1 January includes that day; one that runs from it, or to its anniversary, does not."""
    includes_first_day = not re.search(
        r"(?i)anniversary|\b(?:years?|months?|days?)\)? (?:from|after|following|there)", wording
    )
    last = first + length.length - timedelta(days=includes_first_day)
    return Field.found(last.isoformat(), counted_from=first, note=f"Counted: {length.in_words} from {first}.")
