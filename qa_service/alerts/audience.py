"""Who hears of which contracts. It is worked out afresh each time, so a lost role takes effect on the next message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import ARRAY, ColumnElement, String, any_, false, func, literal, or_, true, union, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from qa_service.access.lookup import actor_for, first_admin_id, login_is_on
from qa_service.actors.actor import LOCAL_USER, PINCITE, Actor, Role
from qa_service.actors.tables import Membership, User
from qa_service.alerts.tables import Follow, MailServerRow, Recipient
from qa_service.errors import InvalidInput
from qa_service.library.links import DocumentLink, Relation
from qa_service.register.deadlines.diary import DiaryEntry, person_key
from retrieval.bulk import is_among
from retrieval.tables import Document

USUAL_LEAD_DAYS = (90, 60, 30, 14, 7, 1)
LONGEST_LEAD = 730  # days
_MOST_LEADS = 12
_EMAIL = re.compile(r"[a-z0-9][\w.+'-]{0,63}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Audience:
    """A recipient with its rights. The conditions are on Document joined to DiaryEntry."""

    recipient: Recipient
    actor: Actor  # for a channel, Pincite itself, held back by `sees`

    @property
    def name(self) -> str:
        return self.recipient.channel or self.actor.user_name

    @property
    def address(self) -> str | None:
        """A user who is named by an email address needs no other."""
        return self.recipient.address or (self.name if is_email(self.name) else None)

    @property
    def keys(self) -> list[str]:
        """The ways in which a contract's Owner may name this person."""
        if self.recipient.channel:
            return []
        names = [self.name, self.name.partition("@")[0], self.address or "", *self.recipient.owner_names]
        return sorted(set(map(person_key, names)) - {""})

    @property
    def sees(self) -> ColumnElement[bool]:
        return self.in_collections if self.recipient.channel else self.actor.documents()

    @property
    def in_collections(self) -> ColumnElement[bool]:
        return is_among(Document.collection_id, ids) if (ids := self.recipient.collection_ids) else false()

    @property
    def owns(self) -> ColumnElement[bool]:
        return _owned_by(self.keys)

    @property
    def follows(self) -> ColumnElement[bool]:
        return col(Document.id).in_(_followed(col(Follow.recipient_id) == self.recipient.id))

    @property
    def watches(self) -> ColumnElement[bool]:
        if self.recipient.channel or self.recipient.follows_all:
            return self.sees
        if self.recipient.collection_ids:
            return self.sees & or_(self.in_collections, self.owns, self.follows)
        # As an array, so that the database starts from these few, and not from every date that is near.
        owned = select(DiaryEntry.document_id).where(self.owns).correlate(None)
        few = union(owned, _followed(col(Follow.recipient_id) == self.recipient.id))
        return self.sees & (col(Document.id) == any_(func.array(few.scalar_subquery())))

    @property
    def may_acknowledge(self) -> ColumnElement[bool]:
        """It silences everyone's alerts, which a reader who merely follows the contract may not do."""
        return false() if self.recipient.channel else self.actor.documents(Role.REVIEWER) | self.owns


def audience_of(session: Session, actor: Actor, *, to_change: bool = False) -> Audience:
    """Nothing is stored for someone who only looks."""
    first = first_admin_id(session)
    if to_change:
        _enrol(session, [actor.id], first)
    own = [actor.id, LOCAL_USER.id] if actor.id == first else [actor.id]
    query = select(Recipient).where(is_among(Recipient.user_id, own)).order_by(col(Recipient.user_id).desc())
    row = session.exec(query.with_for_update(key_share=True) if to_change else query).first()
    return Audience(row or _newcomer(actor.id, first), actor)


def enrol_everyone(session: Session) -> None:
    missing = select(User.id).outerjoin(Recipient).where(col(Recipient.id).is_(None), _may_act(session))
    if user_ids := session.exec(missing).all():
        _enrol(session, user_ids, first_admin_id(session))


def audiences(session: Session, *conditions: ColumnElement[bool]) -> list[Audience]:
    """Disabled users are left out, and so is the data folder's owner once there are users."""
    query = select(Recipient, User).outerjoin(User).where(col(User.id).is_(None) | _may_act(session), *conditions)
    rows = session.exec(query.order_by(col(Recipient.channel), col(User.name)))
    return [Audience(row, actor_for(user) if user else PINCITE) for row, user in rows]


def reachable(session: Session, *conditions: ColumnElement[bool]) -> list[Audience]:
    has_mail = session.get(MailServerRow, 1) is not None
    found = audiences(session, *conditions)
    return [each for each in found if each.address and (has_mail or each.recipient.kind != "email")]


def nobody_watches(session: Session) -> ColumnElement[bool]:
    """No person or channel that can be reached would hear of the contract."""
    held: dict[UUID | None, list[UUID]] = {}
    for user_id, collection_id in session.exec(select(Membership.user_id, Membership.collection_id)):
        held.setdefault(user_id, []).append(collection_id)
    covered, within = set[UUID](), dict[UUID | None, list[Audience]]()  # None stands for every collection
    for each in reachable(session):
        own, followed = held.get(each.recipient.user_id, []), each.recipient.collection_ids
        if each.actor.is_admin and each.recipient.follows_all:
            return false()
        if each.actor.is_admin:
            covered.update(followed)
        else:
            covered.update(own if each.recipient.follows_all else set(own) & set(followed))
        for place in [None] if each.actor.is_admin else own:
            within.setdefault(place, []).append(each)
    watched = [is_among(Document.collection_id, covered)]
    for place, people in within.items():
        followed_by_one = col(Document.id).in_(
            _followed(is_among(Follow.recipient_id, [p.recipient.id for p in people]))
        )
        is_there = true() if place is None else col(Document.collection_id) == place
        watched.append(is_there & (_owned_by([key for p in people for key in p.keys]) | followed_by_one))
    return ~or_(*watched)


def is_email(address: str) -> bool:
    return bool(_EMAIL.fullmatch(address))


def checked_email(typed: str) -> str:
    """As it is copied from a mail program, too: Dana Reyes <dana@example.com>."""
    named = re.fullmatch(r"[^<>@]*<([^<>]*)>", typed.strip())
    if not is_email(address := (named[1] if named else typed).strip().removeprefix("mailto:")):
        raise InvalidInput("That is not one email address. Write it as dana@example.com.")
    return address


def checked_lead_days(days: Sequence[int]) -> list[int]:
    if not 1 <= len(set(days)) <= _MOST_LEADS or not all(0 <= each <= LONGEST_LEAD for each in days):
        raise InvalidInput(f"Give 1 to {_MOST_LEADS} lead times, each of 0 to {LONGEST_LEAD} days, such as 60, 30, 7.")
    return sorted(set(days), reverse=True)


def _may_act(session: Session) -> ColumnElement[bool]:
    is_local = col(User.id) == LOCAL_USER.id
    return ~col(User.disabled) & (~is_local if login_is_on(session) else true())


def _enrol(session: Session, user_ids: Sequence[UUID], first: UUID | None) -> None:
    """The first administrator takes over what was set up while there were no users."""
    if first in user_ids and session.exec(select(Recipient.id).where(Recipient.user_id == first)).first() is None:
        session.exec(update(Recipient).where(col(Recipient.user_id) == LOCAL_USER.id).values(user_id=first))
    rows = [_newcomer(each, first).model_dump() for each in sorted(user_ids)]
    session.connection().execute(insert(Recipient).on_conflict_do_nothing(), rows)


def _newcomer(user_id: UUID, first: UUID | None) -> Recipient:
    """One person hears of everything from the start, so that no contract begins unwatched."""
    return Recipient(user_id=user_id, follows_all=user_id in (LOCAL_USER.id, first), lead_days=list(USUAL_LEAD_DAYS))


def _owned_by(keys: list[str]) -> ColumnElement[bool]:
    return col(DiaryEntry.owners).bool_op("&&")(literal(keys, ARRAY(String))) if keys else false()


def _followed(by: ColumnElement[bool]) -> Any:
    """Whoever followed an amendment before it was linked hears of its agreement."""
    amended = select(DocumentLink.parent_id).join(Follow, col(Follow.document_id) == DocumentLink.document_id)
    return select(Follow.document_id).where(by).union(amended.where(by, DocumentLink.relation == Relation.AMENDS))
