"""The right to end a contract without a reason, and its notice."""

from qa_service.reading.terms.field import REDACTED, Field
from qa_service.reading.terms.passages import Passage, Passages
from qa_service.values.patterns import any_case
from qa_service.values.redactions import find_redactions
from qa_service.values.roles import periods_by_role
from qa_service.values.sides import holder_of

_STEMS = ("terminat", "terminab", "cancel", " end this", " end the")
_ENDS = r"(?:terminat(?:e|ed)\b|cancel|end (?:this|the) (?:agreement|contract))"
_MAY_END = any_case(
    rf"\b(?:may|can|right|entitled|option|free)\b[^.;]{{0,200}}?\b{_ENDS}|\bterminable\b"
    r"|\b(?:until|unless)\b[^.;]{0,30}\b(?:terminated|cancell?ed)\b[^.;]{0,40} by (?:either|any)"
)
_THE_CONTRACT = any_case(r"\b(?:agreement|contract|term|lease|subscription|licen[cs]e)s?\b")
_SOMETHING_ELSE = any_case(
    r"\b(?:terminate|cancel)(?: or \w+)? (?:any|an?|such|the|(?:your|its) (?=order))\b"
    r"(?! (?:\S+ ){0,3}(?:agreement|contract|term|lease|subscription|licen[cs]e|engagement|employment|relationship"
    r"|alliance)\b)"
)
_ENDS_THE_CONTRACT = any_case(r"terminate this|this agreement (?:may|can) be")
_FOR_NO_REASON = any_case(
    r"convenience|without (?:any )?(?:cause|reason)"
    r"|for (?:any|no) (?:or no )?reason(?! other than| (?:set|specified|listed|stated|described)\b)|\bat will\b"
    r"|without (?:giving|stating|assigning) (?:a|any) reason|\bnon-cause|for no cause"
)
_CONDITION = any_case(
    r"\bif\b|in (?:the|such|that|which) (?:event|case)|in case|breach|default|insolven|bankrupt|\bfail|force majeure"
    r"|\b(?:cured|remedied)\b|\bthe event (?:that|of)\b"
    r"|change (?:of|in) control|\b(?:for|with) (?:good |just |reasonable )?[\"“]?cause|good reason|following events"
    r"|upon (?:the )?(?:occurrence|learning|death|receipt of (?:such |a )?notice of)|\bshould\b|\bwhere\b|[,;] then\b"
)
_POINTS_ELSEWHERE = any_case(r"pursuant to|as follows|:$")
_BY_BOTH = any_case(
    r"\bmutual|(?<!without the )(?:agreement|consent) of (?:both|the|all|each)(?: of the)? part"
    r"|\bby (?:written )?agreement"
    r"|\bparties (?:may )?(?:so )?agree (?:in writing )?to|\bagreed (?:to )?by (?:both|the parties)"
)
_CAUSE_HEADING = any_case(r"(?<!without )\bcause|default|breach|insolven|bankrupt|casualty|force majeure|mutual")
_ENDING = any_case(r"terminat|terminab|cancel|\bend\b|withdraw|discontinu|resign")
_ITEM = any_case(r"(?<=[ :])\((?:[a-h]|i{1,3}|iv|v)\) |[,;]? or (?=by |up?on |on |at any|for |without )|;")
_PROVISO = any_case(r"[,;] provided(?:,? (?:however|further))?,? that,?")
# "if it ceases to trade for any reason" gives a reason.
_REASON_OF_A_CONDITION = any_case(
    r"\b(?:if|should|in the event|in case)\b(?:(?!\bmay\b|\bright to\b).)*?for any reason|\bshould for any reason"
)
_SAVING = any_case(r"\b(?:except as|unless)\b[^,;]*,")
_AT_END_OF_TERM = any_case(
    r"\brenew|\bexten[ds]|\b(?:at|prior to|before) the (?:end|expir\w+) of (?:the|a|any|each) "
    r"(?:[\w-]+ ){0,2}term\b(?!:)"
)
_NEXT_ALTERNATIVE = any_case(r"[,;] or\b|;|, (?:but|provided)\b")
_FORBIDDEN = any_case(
    r"\b(?:neither|no party|may not|cannot|shall not|no right)\b[^.;,]{0,60}(?:terminat|terminab|cancel)"
)
_ON_NOTICE = any_case(r"any ?time|at all times|\b(?:up)?on (?:\w+ ){0,3}notice")
_TRIAL = r"(?:trial|pilot|beta|evaluation|probation\w*|proof.of.concept)"
_OF_A_TRIAL = any_case(
    rf"\b(?:during|within|before the end of) (?:the|any|a|such) (?:\S+ ){{0,3}}(?<!clinical ){_TRIAL}\b"
    rf"|\b(?:terminate|cancel|end) (?:\S+ ){{0,4}}(?<!clinical ){_TRIAL} "
    r"(?:services?|subscriptions?|licen[cs]es?|products?|features?|access)\b"
)
_SURE = 0.5  # the clause ranker's confidence, above which its sentence needs no cue
_LIKELY = 0.3
_ENOUGH = 2  # points


def for_convenience(passages: Passages) -> Field:
    return passages.read(_right_and_notice)[0]


def notice(passages: Passages) -> Field:
    return passages.read(_right_and_notice)[1]


def _right_and_notice(passages: Passages) -> tuple[Field, Field]:
    cued = [*passages.holding(*_STEMS, matching=_MAY_END), *passages.labelled("termination_for_convenience", _SURE)]
    scored = [(_points(passages, each), each) for each in dict.fromkeys(cued)]
    found = [each for points, each in sorted(scored, key=lambda each: -each[0]) if points >= _ENOUGH]
    allowed = [each for each in found if not _FORBIDDEN.search(_way_out(each))][:3]
    if found and not allowed:
        return (Field(value=False, outcome="found", citations=passages.cite(found[0])), Field.absent())
    if not allowed:
        return (unread := _unread_clause(passages)), unread
    if not (lasting := [each for each in allowed if not _OF_A_TRIAL.search(_way_out(each))]):
        doubt = Field.undetermined("The right may cover only a trial.", passages.cite(*allowed))
        return (doubt, doubt)
    holders = [holder_of(each.words, passages.source.identity.parties) for each in lasting]
    names = {holder.party.name if holder and holder.party else None for holder in holders}
    whose = [] if None in names else sorted(filter(None, names))
    note = f"Only {whose[0]} has this right." if len(whose) == 1 else None
    right = Field.found(True, passages.cite(*lasting), whose=whose, note=note)
    # The notice is that of the way out which needs no reason.
    return (right, passages.first_period([each._replace(words=_way_out(each)) for each in lasting], "notice"))


def _points(passages: Passages, passage: Passage) -> float:
    if _is_ruled_out(passages, passage):
        return 0
    way = _way_out(passage)
    says_so = _needs_no_reason(way) or "convenience" in passages.heading(passage).split(" / ")[0]
    is_open = not (_CONDITION.search(way) or _AT_END_OF_TERM.search(way) or _POINTS_ELSEWHERE.search(way))
    on_notice = is_open and bool(periods_by_role(way)["notice"] or _ON_NOTICE.search(way))
    points = 2 * says_so + 2 * on_notice - 2 * (not is_open and not says_so)
    points -= 2 * (not _THE_CONTRACT.search(passage.words))
    return points + 4 * passages.confidence(passage, "termination_for_convenience")


def _is_ruled_out(passages: Passages, passage: Passage) -> bool:
    """It ends something else, or it needs a cause, the other side's consent or the end of a term."""
    way, heading = _way_out(passage), passages.heading(passage).split(" / ")[0]
    if _SOMETHING_ELSE.search(way) and not _ENDS_THE_CONTRACT.search(passage.words):
        return True
    needs_both = _BY_BOTH.search(_SAVING.sub("", way)) and "either" not in way.lower()
    if needs_both or not _ENDING.search(f"{passage.words} {heading}"):
        return True
    if _needs_no_reason(way) or "convenience" in heading:
        return False
    return bool(_CONDITION.search(way) or _AT_END_OF_TERM.search(way) or _CAUSE_HEADING.search(heading))


def _is_tied(way: str) -> bool:
    return bool(_CONDITION.search(way) or _BY_BOTH.search(way) or _AT_END_OF_TERM.search(way))


def _needs_no_reason(words: str) -> bool:
    return bool(_FOR_NO_REASON.search(_REASON_OF_A_CONDITION.sub("", words)))


def _way_out(passage: Passage) -> str:
    """Of the ways to terminate that a sentence lists, the first that needs only notice; or else its first."""
    first, words = _first_alternative(passage), passage.words
    right = _MAY_END.search(words)
    if not right or not _is_tied(first):
        return first
    provisos = [each.end() for each in _PROVISO.finditer(words, 0, right.start())]
    lead = words[provisos[-1] if provisos else 0 : right.end()]
    shared, *items = _ITEM.split(words[right.end() :])
    is_shared = not _BY_BOTH.search(shared)  # "by mutual consent, or ..." is the first way, and no lead to the others
    for own in items or [shared]:
        way = f"{lead}{shared if items and is_shared else ''} {own}"
        if not _is_tied(way) and (_needs_no_reason(own) or periods_by_role(own)["notice"]):
            return way
    return first


def _first_alternative(passage: Passage) -> str:
    """Up to the next way to terminate, whose conditions are its own: "on 30 days' notice, or at once if ..."."""
    right = _MAY_END.search(passage.words)
    notices = periods_by_role(passage.words)["notice"]
    cut = _NEXT_ALTERNATIVE.search(
        passage.words, max(right.end() if right else 0, notices[0].span.end if notices else 0)
    )
    is_complete = cut and (notices or _FOR_NO_REASON.search(passage.words, 0, cut.start()))
    return passage.words[: cut.start()] if cut and is_complete else passage.words


def _unread_clause(passages: Passages) -> Field:
    text = passages.source.text
    for clause in text.clauses:
        opening = text.in_force[clause.start : min(clause.end, clause.start + 200)]
        if "for convenience" in opening[:60].lower() and find_redactions(opening):
            return Field.undetermined(
                REDACTED, [passages.cite_span(clause.start, clause.start + len(opening.rstrip()))]
            )
    for passage in passages.labelled("termination_for_convenience", _LIKELY):
        if not _is_ruled_out(passages, passage):
            return Field.undetermined("A clause seems to allow it, but could not be read.", passages.cite(passage))
    return Field.absent()
