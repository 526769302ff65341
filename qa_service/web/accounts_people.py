"""Managing users and their roles."""

from typing import Literal

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import list_collections
from qa_service.access.login import check_password
from qa_service.access.passwords import SHORTEST_PASSWORD
from qa_service.access.roles import RoleName, list_roles, set_role, standing_of
from qa_service.access.sso.groups import list_groups, set_group_role
from qa_service.access.users import add_user, change_password, change_user, list_users
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.errors import Forbidden
from qa_service.http.accounts import GroupName, Password
from qa_service.http.signing_in import caller_of
from qa_service.inputs import Name
from qa_service.runtime import Runtime
from qa_service.web.accounts import NewPassword, signed_in
from qa_service.web.forms import Form
from qa_service.web.rendering import AnyRequest, Page, page, see, url


class FirstUser(NewPassword):
    name: Name


class NewUser(Form):
    name: Name
    password: Password | None = None
    is_admin: bool = False


class UserChange(Form):
    is_admin: bool | None = None
    disabled: bool | None = None


class PasswordReset(Form):
    password: Password


class RoleChange(Form):
    collection: Name
    user: Name
    role: RoleName | Literal["none"]


class GroupChange(Form):
    collection: Name
    group: GroupName
    role: RoleName | Literal["none"]


@get("/people", sync_to_thread=True)
def people(runtime: Runtime, actor: Actor, reset: Name | None = None) -> Page:
    if actor.is_admin:
        users, managed = list_users(runtime, actor), [each.name for each in list_collections(runtime, actor)]
    else:
        users, managed = [], [held.collection for held in standing_of(runtime, actor).roles if held.role == "admin"]
        if not managed:
            raise Forbidden("Only an administrator, or a collection's admin, may manage people. Ask one to do it.")
    roles = [held for held in list_roles(runtime, actor) if held.collection in managed]
    values = {"users": users, "collections": managed, "roles": roles, "reset": reset, "shortest": SHORTEST_PASSWORD}
    return page("accounts/people.html", actor, sso=list_groups(runtime, actor) if actor.is_admin else None, **values)


@post("/people/first", sync_to_thread=True)
def add_first_user(request: AnyRequest, runtime: Runtime, actor: Actor, data: URLEncodedBody[FirstUser]) -> Redirect:
    if actor.id != LOCAL_USER.id:
        raise Forbidden("Login is on already. An administrator adds more users under People.")
    add_user(runtime, actor, data.name, data.confirmed)
    user = check_password(runtime, data.name, data.password, caller_of(request))
    return signed_in(request, runtime, user, url("people"))


@post("/people", sync_to_thread=True)
def add_person(runtime: Runtime, actor: Actor, data: URLEncodedBody[NewUser]) -> Redirect:
    add_user(runtime, actor, data.name, data.password, is_admin=data.is_admin)
    return see("people")


@post("/people/users/{name:str}", sync_to_thread=True)
def change_person(runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[UserChange]) -> Redirect:
    change_user(runtime, actor, name, is_admin=data.is_admin, disabled=data.disabled)
    return see("people")


@post("/people/users/{name:str}/password", sync_to_thread=True)
def reset_password(
    request: AnyRequest, runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[PasswordReset]
) -> Redirect:
    return see("people", reset=change_password(runtime, actor, name, data.password, caller_of(request)).name)


@post("/people/roles", sync_to_thread=True)
def give_role(runtime: Runtime, actor: Actor, data: URLEncodedBody[RoleChange]) -> Redirect:
    set_role(runtime, actor, data.collection, data.user, None if data.role == "none" else data.role)
    return see("people")


@post("/people/groups", sync_to_thread=True)
def give_group_role(runtime: Runtime, actor: Actor, data: URLEncodedBody[GroupChange]) -> Redirect:
    set_group_role(runtime, actor, data.collection, data.group, None if data.role == "none" else data.role)
    return see("people")


ROUTES = [people, add_first_user, add_person, change_person, reset_password, give_role, give_group_role]
