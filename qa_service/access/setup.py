"""What the server's operator can do without signing in: make the first administrator, and rescue one."""

import logging
import secrets
from contextlib import suppress

from sqlalchemy import delete
from sqlmodel import Session

from qa_service.access.lookup import has_passwords, login_is_on
from qa_service.access.users import UserInfo, add_user, set_password
from qa_service.actors.actor import LOCAL_USER
from qa_service.actors.tables import RateCount
from qa_service.errors import InvalidInput, NotSignedIn, SetupError
from qa_service.home import data_home
from qa_service.runtime import Runtime
from qa_service.secret_files import read_secret

_log = logging.getLogger(__name__)


def make_first_admin(runtime: Runtime) -> None:
    """The one that PINCITE_ADMIN names, unless a user has a password. It can then be changed like any other."""
    with runtime.session() as session:
        if not runtime.settings.admin or has_passwords(session):
            return
    chosen = read_secret("PINCITE_ADMIN_PASSWORD")
    password = chosen or secrets.token_urlsafe(18)
    with suppress(NotSignedIn):  # another server that started with this one was quicker
        try:
            admin = add_user(runtime, LOCAL_USER, runtime.settings.admin, password)
        except InvalidInput as error:
            raise SetupError(f"PINCITE_ADMIN or PINCITE_ADMIN_PASSWORD will not do. {error}") from None
        if not chosen:
            _hand_over(admin.name, password)


def require_user_beyond_loopback(runtime: Runtime, host: str) -> None:
    with runtime.session() as session:
        if not login_is_on(session):
            raise SetupError(
                f"There is no user, so nobody who calls {host} could sign in. Run"
                " `pincite user add NAME` first, or set PINCITE_ADMIN or PINCITE_OIDC_ISSUER, or leave --host out."
            )


def rescue(session: Session, name: str, password: str) -> UserInfo:
    """For whoever holds the database, and so could change it anyway. It lifts any wait after wrong passwords."""
    session.exec(delete(RateCount))
    return set_password(session, LOCAL_USER, name, password)


def _hand_over(name: str, password: str) -> None:
    path = data_home() / "admin-password"
    try:
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(password + "\n")
    except OSError as error:
        raise SetupError(
            f"The password of {name} could not be kept in {path} ({error.strerror}). Run: pincite user rescue {name}"
        ) from error
    _log.warning("Made the administrator %s. The password is in %s: change it, then delete the file.", name, path)
