"""A finding in plain sentences. Code writes them, so they are the same with either engine."""

from qa_service.review.results import Flag, FlagState, Status

_OUTCOMES = {
    Status.MEETS: "was not flagged: the contract meets it",
    Status.BREACH: "was flagged because the contract breaches it",
    Status.MISSING: "was flagged because something that it needs is missing",
    Status.UNCLEAR: "was flagged because Pincite could not tell whether the contract meets it",
}


def explain(flag: Flag) -> str:
    lines = [
        f"“{flag.title}” ({flag.severity} severity) {_OUTCOMES[flag.status]}.",
        f"The rule: {flag.requirement}",
        f"What was found: {flag.note}",
        flag.considered and "The nearest passages that were considered are cited; none of them settles it.",
        flag.why and f"Why it matters: {flag.why}",
        decision_in_words(flag),
    ]
    return "\n".join(line for line in lines if isinstance(line, str) and line)


def remedy(flag: Flag) -> str:
    lines = [
        f"The rule: {flag.requirement}",
        f"What was found: {flag.note}",
        f"The playbook's preferred wording: {flag.preferred}"
        if flag.preferred
        else "The playbook suggests no wording.",
        flag.fallback and f"Its fallback: {flag.fallback}",
        flag.walk_away and f"Where we walk away: {flag.walk_away}",
    ]
    return "\n".join(filter(None, lines))


def decision_in_words(flag: Flag) -> str:
    if not flag.decisions:
        return ""
    last = flag.decisions[-1]
    who = f"the agent {last.agent}" if last.agent else last.decided_by
    what = "Confirmed" if last.state == FlagState.CONFIRMED else f"Overridden to {last.status}"
    return f"{what} by {who} on {last.decided_at:%Y-%m-%d}" + (f": {last.reason}" if last.reason else ".")
