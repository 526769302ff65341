"""An installation of its own for the tests that turn login on, and clients for its people."""

from contextlib import contextmanager
from dataclasses import replace

from qa_service.database.connection import connect
from qa_service.database.schema import migrate
from qa_service.shelf import Shelf
from retrieval.vector_index import start_index
from tests.conftest import Api
from tests.database import fresh_database

PASSWORD = "lantern over quiet fields"
NEW_PASSWORD = "seven herons at the weir"


@contextmanager
def own_installation(runtime, postgres):
    """An empty database, with the models and parser processes that are loaded already."""
    url = fresh_database(postgres)
    database = connect(url)
    migrate(database)
    own = replace(
        runtime,
        settings=runtime.settings.model_copy(),
        database_url=url,
        database=database,
        shelf=Shelf(runtime.embedder),
    )
    with own.session() as session, session.begin():
        start_index(session, own.embedder)
    yield own
    database.dispose()


class Team:
    def __init__(self, url):
        self.url = str(url).rstrip("/")
        self.nobody = self.client()

    def client(self, key=None, **headers):
        sent = {"Authorization": f"Bearer {key}", **headers} if key else headers
        client = Api(base_url=self.url, headers=sent, timeout=300, verify=False)  # loading certificates is slow
        client.key = key
        return client

    def first(self, name="alice"):
        self.nobody.send_json("/users", name=name, password=PASSWORD)
        self.admin = self.logged_in(name)
        return self.admin

    def person(self, name, **roles):
        self.admin.send_json("/users", name=name, password=PASSWORD)
        self.give(name, **roles)
        return self.logged_in(name)

    def give(self, name, **roles):
        for collection, role in roles.items():
            self.admin.put("/roles", json={"user": name, "collection": collection, "role": role}).raise_for_status()

    def logged_in(self, name, password=PASSWORD):
        return self.client(self.nobody.send_json("/login", name=name, password=password)["key"])

    def browser(self, name, password=PASSWORD):
        """A client that has a session's cookie and says that it is one of Pincite's pages."""
        client = self.client(Origin=self.url)
        reply = client.post("/app/login", data={"name": name, "password": password})
        assert reply.status_code == 303, reply.text
        return client
