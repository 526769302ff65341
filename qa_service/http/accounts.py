"""Routes for users, their keys, their groups and their roles."""

from typing import Annotated, Any

from litestar import Request, Response, delete, get, patch, post, put
from litestar.datastructures import CacheControlHeader
from pydantic import BaseModel, Field

from qa_service.access import keys, links, roles, users
from qa_service.access.keys import LONGEST_KEY_LIFE, KeyInfo, NewKey
from qa_service.access.login import check_password
from qa_service.access.roles import HeldRole, RoleName, Standing
from qa_service.access.sso import groups
from qa_service.access.sso.groups import LONGEST_GROUP, Groups
from qa_service.access.users import UserInfo
from qa_service.actors.actor import Actor
from qa_service.http.signing_in import LOGIN_PAGE, caller_of, device_cookie
from qa_service.inputs import Body, Name
from qa_service.runtime import Runtime

Password = Annotated[str, Field(max_length=1000)]
GroupName = Annotated[str, Field(max_length=LONGEST_GROUP)]
KeyLife = Annotated[int, Field(ge=1, le=LONGEST_KEY_LIFE)]
_NO_STORE = CacheControlHeader(no_store=True)


class Login(Body):
    name: Name
    password: Password
    label: Name = "login"


class CodeLogin(Body):
    code: Password
    label: Name = "login"


class NewUser(Body):
    name: Name
    password: Password | None = None
    is_admin: bool = False


class UserChange(Body):
    is_admin: bool | None = None
    disabled: bool | None = None


class PasswordChange(Body):
    password: Password
    current_password: Password | None = None


class KeyRequest(Body):
    label: Name
    user: Name | None = None
    agent: Name | None = None
    expires_in_days: KeyLife | None = None


class RoleChange(Body):
    collection: Name
    user: Name
    role: RoleName | None


class GroupChange(Body):
    collection: Name
    group: GroupName
    role: RoleName | None


class Link(BaseModel):
    path: str


class Users(BaseModel):
    users: list[UserInfo]


class Keys(BaseModel):
    keys: list[KeyInfo]


class Roles(BaseModel):
    roles: list[HeldRole]


@post("/login", cache_control=_NO_STORE, sync_to_thread=True)
def log_in(request: Request[Any, Any, Any], runtime: Runtime, data: Login) -> Response[NewKey]:
    """Get an API key for a name and a password. It lasts 30 days, or until the password changes."""
    user = check_password(runtime, data.name, data.password, caller_of(request))
    return Response(keys.make_login_key(runtime, user, data.label), cookies=[device_cookie(request, user)])


@post("/login/code", cache_control=_NO_STORE, sync_to_thread=True)
def log_in_with_code(runtime: Runtime, data: CodeLogin) -> NewKey:
    """Get an API key for the one-time code that /app/account/code shows to someone signed in. It lasts 30 days."""
    return links.trade_for_key(runtime, data.code, data.label)


@post("/login/link", cache_control=_NO_STORE, sync_to_thread=True)
def make_link(runtime: Runtime, actor: Actor) -> Link:
    """While there is no user, get a link that lets a browser in as the owner. It works once, within 15 minutes."""
    return Link(path=f"{LOGIN_PAGE}?link={links.make_link_token(runtime, actor)}")


@get("/me", sync_to_thread=True)
def show_me(runtime: Runtime, actor: Actor) -> Standing:
    """Show who you are, and your roles."""
    return roles.standing_of(runtime, actor)


@get("/users", sync_to_thread=True)
def list_users(runtime: Runtime, actor: Actor) -> Users:
    """List the users. For administrators."""
    return Users(users=users.list_users(runtime, actor))


@post("/users", sync_to_thread=True)
def add_user(runtime: Runtime, actor: Actor, data: NewUser) -> UserInfo:
    """Add a user. The first is an administrator, and turns login on. One with no password is for a program."""
    return users.add_user(runtime, actor, data.name, data.password, is_admin=data.is_admin)


@patch("/users/{name:str}", sync_to_thread=True)
def change_user(runtime: Runtime, actor: Actor, name: str, data: UserChange) -> UserInfo:
    """Disable or enable a user, or say whether they are an administrator."""
    return users.change_user(runtime, actor, name, is_admin=data.is_admin, disabled=data.disabled)


@put("/users/{name:str}/password", sync_to_thread=True)
def change_password(
    request: Request[Any, Any, Any], runtime: Runtime, actor: Actor, name: str, data: PasswordChange
) -> UserInfo:
    """Change your password, given the current one. An administrator may set another user's."""
    return users.change_password(runtime, actor, name, data.password, caller_of(request), current=data.current_password)


@get("/keys", sync_to_thread=True)
def list_keys(runtime: Runtime, actor: Actor) -> Keys:
    """List your API keys. An administrator gets everyone's."""
    return Keys(keys=keys.list_keys(runtime, actor))


@post("/keys", cache_control=_NO_STORE, sync_to_thread=True)
def make_key(runtime: Runtime, actor: Actor, data: KeyRequest) -> NewKey:
    """Make an API key, which is shown only now. With `agent`, what it does is recorded as that agent's."""
    return keys.make_key(runtime, actor, data.label, user=data.user, agent=data.agent, days=data.expires_in_days)


@delete("/keys/{key_id:str}", sync_to_thread=True)
def revoke_key(runtime: Runtime, actor: Actor, key_id: str) -> None:
    """Revoke an API key, at once and for good."""
    keys.revoke_key(runtime, actor, key_id)


@get("/roles", sync_to_thread=True)
def list_roles(runtime: Runtime, actor: Actor) -> Roles:
    """List your roles, and everyone's in the collections where you are an admin."""
    return Roles(roles=roles.list_roles(runtime, actor))


@put("/roles", status_code=204, sync_to_thread=True)
def set_role(runtime: Runtime, actor: Actor, data: RoleChange) -> None:
    """Give a user a role in a collection. A `role` of null takes it away."""
    roles.set_role(runtime, actor, data.collection, data.user, data.role)


@get("/groups", sync_to_thread=True)
def list_groups(runtime: Runtime, actor: Actor) -> Groups:
    """List the roles of the sign-on provider's groups. For administrators."""
    return groups.list_groups(runtime, actor)


@put("/groups", status_code=204, sync_to_thread=True)
def set_group_role(runtime: Runtime, actor: Actor, data: GroupChange) -> None:
    """Give everyone in one of the sign-on provider's groups a role in a collection. A `role` of null takes it away."""
    groups.set_group_role(runtime, actor, data.collection, data.group, data.role)


ROUTES = [
    log_in,
    log_in_with_code,
    make_link,
    show_me,
    list_users,
    add_user,
    change_user,
    change_password,
    list_keys,
    make_key,
    revoke_key,
    list_roles,
    set_role,
    list_groups,
    set_group_role,
]
