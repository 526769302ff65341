"""Deletes a collection. That deletes its roles, and never a contract, a template or a table."""

from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.alerts.following import hand_over_alerts
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput
from qa_service.filing.moving import Arrival, hold_collections, put_in
from qa_service.runtime import Runtime
from qa_service.tables.rows import hand_over_tables
from qa_service.templates.tables import TemplateRow
from qa_service.wording import counted
from retrieval.tables import Collection, Document


def delete_collection(runtime: Runtime, actor: Actor, name: str, *, move_to: str | None = None) -> None:
    """Its roles are not carried over, as they would open the other collection to this one's people."""
    actor.require_person("delete a collection")
    actor.require_admin("delete a collection")
    with runtime.session() as session, session.begin():
        source = find_collection(session, actor, name)
        target = None if move_to is None else find_collection(session, actor, move_to)
        if target is source:
            raise InvalidInput(f"Name another collection than {source.name} to move its contracts to.")
        hold_collections(session, {each.id for each in (source, target) if each})
        arrival = _empty(session, actor, source, target)
        try:
            session.exec(delete(Collection).where(col(Collection.id) == source.id))
        except IntegrityError:
            raise Conflict(f"A contract was added to {source.name} a moment ago. Look at it again.") from None
        about = {"id": source.id, "name": source.name, "moved_to": target and target.name}
        record(session, actor, "collection.deleted", [], about)
    arrival.finish(runtime)


def _empty(session: Session, actor: Actor, source: Collection, target: Collection | None) -> Arrival:
    own = select(Document.id).where(Document.collection_id == source.id).order_by(col(Document.id))
    documents = set(session.exec(own.with_for_update(key_share=True)))
    # From here nothing more can be added, and so no template can arrive only to be deleted with the collection.
    session.exec(select(Collection.id).where(Collection.id == source.id).with_for_update())
    templates = _template_names(session, source)
    if target is None and (documents or templates):
        held = [counted(len(each), noun) for each, noun in ((documents, "contract"), (templates, "template")) if each]
        raise Conflict(
            f"{source.name} still has {' and '.join(held)}. Name a collection to move them to, or delete them first."
        )
    hand_over_tables(session, source.id, target.id if target else None)
    if target is None:
        return Arrival([], [])
    if twice := templates & _template_names(session, target):
        raise Conflict(f"Both collections have a template named {min(twice)}. Delete one of the two first.")
    session.exec(update(TemplateRow).where(col(TemplateRow.collection_id) == source.id).values(collection_id=target.id))
    hand_over_alerts(session, source.id, target.id)
    return put_in(session, actor, documents, target)


def _template_names(session: Session, collection: Collection) -> set[str]:
    return set(session.exec(select(TemplateRow.name).where(TemplateRow.collection_id == collection.id)))
