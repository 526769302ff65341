"""Prepares, shows and cancels requests for signatures, and makes outsiders' links."""

import hashlib
import re
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from ingest.readers.formats import paged_type
from ingest.readers.pdf import PDF
from qa_service.access.lookup import actor_for, is_person, plain_name, user_named
from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.converting.service import as_pdf, file_of, is_markdown, is_word, require_same_words
from qa_service.converting.word_files import unfilled_controls
from qa_service.drafting.opening import Stored
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.files import clean_filename
from qa_service.inputs import Body, Name
from qa_service.library.documents import get_document, get_text, newest_version
from qa_service.library.lookup import find_document
from qa_service.library.pages import naming_the_file
from qa_service.runtime import Runtime
from qa_service.signing.marking import blanks_in, name_blanks
from qa_service.signing.places import Asked, lay_out
from qa_service.signing.results import WHY_CLOSED, SigningRequest, describe_requests
from qa_service.signing.tables import RequestFile, RequestRow, SignerRow
from qa_service.wording import counted
from retrieval.tables import Document

MOST_SIGNERS, LONGEST_WAIT, USUAL_WAIT = 12, 90, 14  # the waits are in days
LINK_PATH = "/app/sign/"
_MOST_LISTED = 500
# Word's own tracked changes are found in its XML. Only the reader can tell words that a line is drawn through.
_STRUCK_OUT = "Struck-out words"
_PRINTED_NAME = re.compile(r"\b(?:Print(?:ed)? )?Name(?::| ·) (.{3,200}?)(?= Title\b| Date\b|$)", re.MULTILINE)
_KEYBOARD = str.maketrans("–—‘’“”", "--''\"\"")


class NewSigner(Body):
    """With a `user`, or "me", a user of Pincite. Without, an outsider. `line` picks a signature line, from 1."""

    name: Name
    user: Name | None = None
    line: Annotated[int, Field(ge=1, le=1000)] | None = None


class NewRequest(Body):
    signers: Annotated[list[NewSigner], Field(min_length=1, max_length=MOST_SIGNERS)]
    days: Annotated[int, Field(ge=1, le=LONGEST_WAIT)] = USUAL_WAIT
    filename: Name | None = None


class SigningLink(BaseModel):
    """`path` holds a secret that is not stored, and cannot be shown again."""

    signer: int
    name: str
    path: str = Field(repr=False)
    expires_at: datetime


def prepare_request(runtime: Runtime, actor: Actor, document_id: str | UUID, asked: NewRequest) -> SigningRequest:
    """Of the newest version, as a PDF. It signs nothing and makes no link, so an agent may do it."""
    from qa_service.signing.pades import check_signable  # pyHanko is slow to import

    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id, Role.REVIEWER)
        version = newest_version(session, document.id).number
        _refuse_second_request(session, document.id)
        users = [_user_to_sign(session, actor, document, each.user) for each in asked.signers]
    names = [_signer_name(each.name) for each in asked.signers]
    if len({user or name.casefold() for user, name in zip(users, names, strict=True)}) < len(names):
        raise InvalidInput("A signer is named twice. Name each one once.")
    filename, pdf = _final_pdf(runtime, actor, Stored(document.id, version))
    with naming_the_file(filename):
        wanted = [Asked(name, each.line) for name, each in zip(names, asked.signers, strict=True)]
        pdf, page_count, places = runtime.parsers.run(lay_out, pdf, wanted)
        runtime.parsers.run(check_signable, pdf)
    row = RequestRow(
        document_id=document.id,
        version=version,
        filename=_easy_to_type(asked.filename or filename),
        sha256=hashlib.sha256(pdf).hexdigest(),
        size=len(pdf),
        page_count=page_count,
        created_by=actor.name,
        expires_at=datetime.now(UTC) + timedelta(days=asked.days),
    )
    with runtime.session() as session, session.begin():
        find_document(session, actor, document.id, Role.REVIEWER, lock=True)
        if newest_version(session, document.id).number != version:
            raise Conflict("A new version was added a moment ago. Read it, and prepare the request again.")
        _refuse_second_request(session, document.id)
        session.add(row)
        session.flush()
        session.add(RequestFile(request_id=row.id, data=pdf))
        session.add_all(
            SignerRow(
                request_id=row.id, number=number, name=name, user_id=user, place=place.model_dump() if place else None
            )
            for number, (name, user, place) in enumerate(zip(names, users, places, strict=True), 1)
        )
        record(session, actor, "signing.prepared", [document.id], {**row.model_dump(), "signers": names})
        return find_request(session, actor, row.id)


def likely_signers(runtime: Runtime, actor: Actor, document_id: str | UUID) -> list[str]:
    """The names under the signature lines, to begin a form with."""
    printed = _PRINTED_NAME.findall(get_text(runtime, actor, document_id).text)
    names = (re.sub(r"^\s*(?:Print(?:ed)? )?Name:", "", name).strip() for each in printed for name in each.split("·"))
    return list(dict.fromkeys(name for name in names if re.fullmatch(r"(?:[^\W\d_]|[ .'’-]){3,60}", name)))


def list_requests(runtime: Runtime, actor: Actor, document_id: str | UUID | None = None) -> list[SigningRequest]:
    with runtime.snapshot() as session:
        own = [] if document_id is None else [col(Document.id) == find_document(session, actor, document_id).id]
        return describe_requests(session, actor.id, actor.documents(), *own, limit=_MOST_LISTED)


def get_request(runtime: Runtime, actor: Actor, request_id: str | UUID) -> SigningRequest:
    with runtime.snapshot() as session:
        return find_request(session, actor, request_id)


def cancel_request(runtime: Runtime, actor: Actor, request_id: str | UUID) -> SigningRequest:
    with runtime.session() as session, session.begin():
        request = _held_open(session, actor, request_id)
        session.get_one(RequestRow, request.id).state = "cancelled"
        record(session, actor, "signing.cancelled", [request.document_id], {"id": request.id})
        return find_request(session, actor, request.id)


def make_link(runtime: Runtime, actor: Actor, request_id: str | UUID, number: int) -> SigningLink:
    """Any earlier link of this signer's stops working. Whoever holds a link can sign, so an agent never gets one."""
    with runtime.session() as session, session.begin():
        request = _held_open(session, actor, request_id)
        actor.require_person("get a link to sign with")
        signer = session.get(SignerRow, (request.id, number)) if 0 < number <= MOST_SIGNERS else None
        if signer is None or signer.user_id is not None or signer.state != "waiting":
            raise Conflict(f"Signer {number} is not an outsider who has still to sign, and so gets no link.")
        signer.link_hash = digest(token := new_token())
        record(session, actor, "signing.link_made", [request.document_id], {"id": request.id, "signer": signer.name})
    return SigningLink(signer=number, name=signer.name, path=LINK_PATH + token, expires_at=request.expires_at)


def find_request(
    session: Session, actor: Actor, request_id: str | UUID, arriving: UUID | None = None
) -> SigningRequest:
    try:
        own = col(RequestRow.id) == UUID(str(request_id))
        return describe_requests(session, actor.id, actor.documents(), own, arriving=arriving)[0]
    except (ValueError, IndexError):
        raise NotFound(
            f"There is no request with the id {str(request_id)[:60]!r}. `GET /signing` lists them."
        ) from None


def require_open(request: SigningRequest) -> None:
    if request.state != "open":
        remedy = "" if request.state == "signed" else " A new request is needed."
        raise Conflict(f"{request.filename} is no longer open for signing. {WHY_CLOSED[request.state]}{remedy}")


def _held_open(session: Session, actor: Actor, request_id: str | UUID) -> SigningRequest:
    """A request changes only while its contract is locked."""
    find_document(session, actor, find_request(session, actor, request_id).document_id, Role.REVIEWER, lock=True)
    require_open(request := find_request(session, actor, request_id))
    return request


def _refuse_second_request(session: Session, document_id: UUID) -> None:
    if any(each.state == "open" for each in describe_requests(session, None, col(Document.id) == document_id)):
        raise Conflict("The contract is out for signature already. Cancel that request first.")


def _user_to_sign(session: Session, actor: Actor, document: Document, name: str | None) -> UUID | None:
    if name is None:
        return None
    if plain_name(name) in ("me", actor.user_name):
        return actor.id
    user = user_named(session, name)
    may_read = user and session.exec(select(actor_for(user).documents()).where(Document.id == document.id)).first()
    # One answer for all, so that it tells nobody which users there are.
    if user is None or user.disabled or not is_person(session, user) or not may_read:
        raise InvalidInput(
            f"{name[:64]!r} is not a person who can sign in and read this contract. Give them a role in its"
            " collection, or name them as an outsider."
        )
    return user.id


def _signer_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not (any(map(str.isalpha, name)) and name.isprintable() and len(name) <= 100):
        raise InvalidInput("A signer's name is 1 to 100 printable characters. Give it as it should be signed.")
    return name


def _final_pdf(runtime: Runtime, actor: Actor, contract: Stored) -> tuple[str, bytes]:
    document, file = get_document(runtime, actor, contract.document_id), file_of(runtime, actor, contract)
    if not (paged_type(file.data) == PDF or is_word(file) or is_markdown(file)):
        raise InvalidInput(f"{file.name} cannot be signed: only PDF, Word and Markdown can. Add a PDF as a version.")
    if document.ocr:
        raise Conflict("OCR is still reading the contract, so it cannot yet be checked for blanks. Wait for that.")
    if blanks := blanks_in(runtime, actor, contract):
        raise Conflict(f"{file.name} cannot be signed. It has {name_blanks(blanks)}. Add a version without them.")
    if any(each.startswith(_STRUCK_OUT) for each in document.warnings):
        raise Conflict(
            f"{file.name} cannot be signed. It has tracked changes or struck-out words. Add a clean copy as a version."
        )
    if paged_type(file.data):
        return file
    with naming_the_file(file.name):
        if is_word(file) and (unfilled := runtime.parsers.run(unfilled_controls, file.data)):
            raise Conflict(
                f"{file.name} cannot be signed. It has blanks: {counted(unfilled, 'empty content control')}."
            )
    converted = as_pdf(runtime, file)
    require_same_words(converted, "Export the PDF from Word instead, and add that as a version.")
    return converted.file


def _easy_to_type(filename: str) -> str:
    """On any keyboard, where the name allows it."""
    stem = " ".join(re.sub(r"(?i)\.(?:pdf|docx|md)$", "", clean_filename(filename)).translate(_KEYBOARD).split())
    bare = "".join(each for each in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(each))
    return f"{''.join(filter(str.isprintable, bare if bare.isascii() else stem))[:200].strip() or 'contract'}.pdf"
