"""Reads a person's groups and name from a provider's claims, in each of the forms that providers give them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from qa_service.errors import Forbidden

Claims = Mapping[str, Any]

_LONGEST_NAME = 58  # leaves room for a number, where the name is taken


class Person(NamedTuple):
    subject: str
    name: str  # a suggestion: people can often choose it at the provider, so it proves nothing
    groups: list[str] | None  # None if the claim is missing


def person_in(claims: Claims, groups_claim: str) -> Person:
    return Person(str(claims["sub"]), name_in(claims) or "user", groups_in(claims, groups_claim))


def groups_in(claims: Claims, name: str) -> list[str] | None:
    """A name with dots is one claim (Auth0's are addresses), or else a path (Keycloak's `realm_access.roles`)."""
    found: Any = claims
    for step in [name] if name in claims else name.split("."):
        found = found.get(step) if isinstance(found, Mapping) else None
    if found is None:
        _refuse_overage(claims, name)
        return None
    listed = found if isinstance(found, list | dict) else [found]  # one group may come bare, as Google's `hd` does
    return sorted({each for each in listed if isinstance(each, str) and each and each.isprintable()})


def name_in(claims: Claims) -> str:
    for claim in ("preferred_username", "email", "upn", "name"):
        given = claims.get(claim)
        letters = unicodedata.normalize("NFKD", given if isinstance(given, str) else "").encode("ascii", "ignore")
        if name := re.sub(r"[^a-z0-9._@+-]+", ".", letters.decode().lower()).strip("._@+-"):
            return name[:_LONGEST_NAME]
    return ""


def _refuse_overage(claims: Claims, name: str) -> None:
    """Past 200 groups Entra ID sends none, and only says where they could be looked up."""
    if name in (claims.get("_claim_names") or ()) or (name == "groups" and claims.get("hasgroups")):
        raise Forbidden(
            "You are in too many groups for the sign-on provider to list them. Its administrator can have it send only"
            " the groups that are assigned to Pincite, or use app roles."
        )
