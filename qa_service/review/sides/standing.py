"""What a contract gives to our side, or to theirs, on one topic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from qa_service.review.risk.perspective import Sides
from qa_service.review.sides.grammar import Holder, Sentence
from qa_service.review.sides.topics import Said, Topic
from retrieval.citations import Citation
from retrieval.identity import Party
from retrieval.names import bare_name

Side = Literal["ours", "theirs"]

_BESIDE = 1000  # characters
ASK_FOR_SIDE = "It depends on which party you are. Name your side, or add your company to the collection's own."


class Statement(NamedTuple):
    citation: Citation
    said: Said

    @property
    def words(self) -> str:
        """The part of the sentence that says it."""
        return self.citation.supporting_quote[slice(*self.said.scope)]


@dataclass(frozen=True)
class Standing:
    """Each statement on the topic, by what it means for one side."""

    sure: list[Statement]  # the side has it
    unsure: list[Statement]  # it may have
    denials: list[Statement]  # it has not, or may not have
    others: list[Statement]  # only the other side has it


def statements_in(topic: Topic, citations: Iterable[Citation], sides: Sides) -> list[Statement]:
    found = []
    for citation in citations:
        sentence = Sentence(citation.supporting_quote, sides.all)
        said = list(topic.read(sentence))
        shared = [each for each in said if each.holds and each.holder and not each.holder.party]
        said += [each._replace(holder=holder, holds=False) for each in shared[:1] for holder in sentence.left_out]
        found += [Statement(citation, each) for each in said]
    return found


def standing_of(side: Side, statements: Sequence[Statement], sides: Sides) -> Standing:
    """What one sentence gives and another takes away is unsure."""
    covering = [(each, covers(each.said.holder, side, sides)) for each in statements]
    held = [(each, covered) for each, covered in covering if each.said.holds]
    denials = [
        each
        for each, covered in covering
        if not each.said.holds and covered is not False
        # One that names nobody is seldom on the topic at all, unless it stands beside one that is.
        if each.said.holder or any(abs(each.citation.start - other.citation.start) < _BESIDE for other, _ in held)
    ]

    def is_contested(statement: Statement) -> bool:
        """A right given to one party by name outranks a denial to both, as an exception does its rule."""
        is_by_name = bool(statement.said.holder and statement.said.holder.party)
        return any(not (is_by_name and each.said.holder == Holder()) for each in denials)

    sure = [each for each, covered in held if covered and not is_contested(each)]
    unsure = [each for each, covered in held if covered is not False and each not in sure]
    return Standing(sure, unsure, denials, [each for each, covered in held if covered is False])


def covers(holder: Holder | None, side: Side, sides: Sides) -> bool | None:
    """None where it cannot be told. What both parties have, each has, whichever we are."""
    if holder is None or holder.party is None:
        return None if holder is None else True
    burden = sides.burden_on(holder.party)
    is_crowded = len(sides.named) > 2
    if burden == "unknown" or (is_crowded and (holder.is_other or _is_our_kin(holder.party, sides))):
        return None
    return ((burden == "you") != holder.is_other) == (side == "ours")


def party_on(side: Side, sides: Sides) -> Party | None:
    if side == "ours" or sides.yours is None:
        return sides.yours
    peers = sides.named if sides.yours in sides.named and sides.named[1:] else sides.all
    others = [each for each in peers if covers(Holder(each), "theirs", sides)]
    return others[0] if len(others) == 1 else None


def _is_our_kin(party: Party, sides: Sides) -> bool:
    """A third party whose name begins as ours does may be of our own group."""
    return (
        sides.yours is not None
        and party != sides.yours
        and bare_name(party.name)[:1] == bare_name(sides.yours.name)[:1]
    )
