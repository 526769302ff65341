"""Answers a plan that selects contracts: a list, a count, a total, an average, a ranking or a grouping."""

from collections.abc import Sequence
from uuid import UUID

from qa_service.asking.paging import Paging, label_of, said_by, shared_citations
from qa_service.asking.plans.figures import Valued, currency_to_rank, figures_of, groups_of
from qa_service.asking.plans.rows import rows_of
from qa_service.asking.plans.selecting import Counts, Selector
from qa_service.asking.plans.words import plan_in_words
from qa_service.asking.results import NOT_FOUND, Figure, PortfolioAnswer
from qa_service.cursors import cursor_after
from qa_service.reading.evidence import LONGEST_LEAD, Match, Outcome
from qa_service.runtime import Runtime
from qa_service.wording import counted

_NAMES_NOBODY = ("date", "period", "yes_or_no", "place", "choice")


def answer_of(runtime: Runtime, selector: Selector, asked: str, paging: Paging) -> tuple[PortfolioAnswer, set[UUID]]:
    """With the contracts whose words it holds outside its rows."""
    plan, terms = selector.plan, selector.terms
    counts, order = selector.count(), None
    total, about = counts.matches.total(), set[UUID]()
    answer = PortfolioAnswer(
        answer="",
        outcome=Outcome.FOUND,
        engine="local",
        searched=total,
        selected=counts.selected,
        unjudged=counts.unjudged,
    ).counting(counts.matches)
    lines = [_headline(counts, bool(plan.conditions))]
    if plan.want == "count" and (counts.selected or not counts.unjudged):
        answer.lead = f"{'At least ' * bool(counts.unjudged)}{counted(counts.selected, 'contract')}"
    if (plan.of or plan.by) and counts.selected:
        order = _with_figures(runtime, selector, counts, answer, paging, lines)
        about.update(selector.having(True) if plan.by and terms[plan.by].kind.name not in _NAMES_NOBODY else ())
    total, page = order or (total, selector.page(counts, paging.offset, paging.end - paging.offset))
    answer.rows, answer.next_cursor = rows_of(runtime, selector, page, asked), cursor_after(paging.end, total)
    listed = [row for row in answer.rows if row.selected]
    if plan.want in ("highest", "lowest") and listed and not paging.offset:
        lead = f"{label_of(listed[0])}: {listed[0].lead}" if listed[0].lead else None
        answer.lead = lead if lead and len(lead) <= LONGEST_LEAD else None
    reading, says_nothing = plan_in_words(plan, terms), counts.matches[Match.SILENT] == answer.searched
    if answer.reason or (not counts.selected and counts.unjudged):
        reasons = dict.fromkeys(row.reason for row in answer.rows if row.selected is None and row.reason)
        answer.outcome, answer.reason = Outcome.UNDETERMINED, answer.reason or " ".join([lines[0], *list(reasons)[:3]])
        answer.answer = f"{reading}\nCould not tell. {answer.reason}"
        answer.citations = shared_citations([row for row in answer.rows if row.selected is None], paging)
    elif not counts.selected and says_nothing and plan.want == "list":
        answer.outcome, answer.answer = Outcome.ABSENT, NOT_FOUND
    else:
        shown = [] if plan.by else map(said_by, listed)
        answer.answer = "\n\n".join(["\n".join([reading, *lines]), *shown])
        answer.citations = shared_citations(listed, paging)
    return answer, about


def _headline(counts: Counts, is_narrowed: bool) -> str:
    total = counted(counts.matches.total(), "contract")
    if not is_narrowed:
        return f"{total}."
    unsure = f" {counts.unjudged:,} could not be judged." if counts.unjudged else ""
    return f"{counts.selected:,} of {total} {'fits' if counts.selected == 1 else 'fit'}.{unsure}"


def _with_figures(
    runtime: Runtime, selector: Selector, counts: Counts, answer: PortfolioAnswer, paging: Paging, lines: list[str]
) -> tuple[int, list[UUID]] | None:
    """Adds them to the answer and its lines. Where the contracts have an order of their own: how many, and a page."""
    plan, order, is_average = selector.plan, None, selector.plan.want == "average"
    of, by = (selector.terms[name] if name else None for name in (plan.of, plan.by))
    valued = Valued(runtime, selector, of)
    tallies = valued.tallies(by)
    if of:
        with_value = sum(each.valued for each in tallies)
        answer.without_value = counts.selected - with_value
        lacking = f"No figure for {of.label.lower()} was found in {counted(answer.without_value, 'contract')}."
        answer.reason = None if with_value else lacking
        if plan.want in ("total", "average"):
            answer.figures = figures_of(of, tallies, is_average=is_average)
            lines.append(f"{plan.want.capitalize()}: {_figures_in_words(answer.figures)}.")
            lead = "; ".join(each.in_words for each in answer.figures)
            answer.lead = lead if 0 < len(lead) <= LONGEST_LEAD else None
            page = valued.valued_first(counts, with_value, paging.offset, paging.end - paging.offset)
            order = counts.selected + counts.unjudged, page
        else:
            currency, comparable, note = currency_to_rank(tallies)
            lines += filter(None, [note])
            answer.selected = min(comparable, plan.limit or comparable)
            size = min(paging.end, answer.selected) - paging.offset
            order = answer.selected, valued.ranked(currency, paging.offset, size, is_descending=plan.want == "highest")
        lines += [lacking] * bool(answer.without_value)
        if plan.want == "total" and of.name == "contract_value":
            fee = selector.terms["recurring_fee"]
            if fees := figures_of(fee, Valued(runtime, selector, fee).tallies(lacking=valued), is_average=False):
                lines.append(f"Those have recurring fees, which are not in the total: {_figures_in_words(fees)}.")
                answer.reason = answer.reason and " ".join(lines[-2:])
    for group, members in groups_of(by, plan.per, tallies) if by else ():
        if of:
            group.figures = figures_of(of, members, is_average=is_average)
        answer.groups.append(group)
        lines.append(f"{group.label}: {_figures_in_words(group.figures) or 'no figure' if of else group.contracts}")
    return order


def _figures_in_words(figures: Sequence[Figure]) -> str:
    return "; ".join(f"{each.in_words} ({counted(each.contracts, 'contract')})" for each in figures)
