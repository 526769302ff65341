"""Each signature says how many were asked for, so that a copy with only some is known for one wherever it goes."""

import re
from collections.abc import Iterable
from uuid import UUID

_TURN = re.compile(r"\(signer (?P<number>\d\d?) of (?P<count>\d\d?), request (?P<request>[0-9a-f]{8})\)$")


def turn_among(request_id: UUID, number: int, count: int) -> str:
    """It ends the signature's reason, which is among the signed bytes."""
    return f"(signer {number} of {count}, request {request_id.hex[:8]})"


def signatures_lacking(reasons: Iterable[str]) -> list[str]:
    signed: dict[tuple[str, int], set[str]] = {}
    for turn in filter(None, map(_TURN.search, reasons)):
        signed.setdefault((turn["request"], int(turn["count"])), set()).add(turn["number"])
    return [
        f"Not everyone has signed this copy: it has {len(numbers)} of the {count} signatures that were asked for."
        for (_, count), numbers in signed.items()
        if len(numbers) < count
    ]
