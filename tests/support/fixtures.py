"""The app, its database and its people, for the tests that `conftest.py` gives them to."""

import pytest

from tests.support.databases import app_on, database_url, played  # noqa: F401
from tests.support.person import Person
from tests.support.servers import server  # noqa: F401


@pytest.fixture
def app(database_url):  # noqa: F811
    with app_on(database_url) as app:
        yield app


@pytest.fixture
def person(app):
    """Makes another person, with a phone of their own."""
    return lambda **options: Person(app, **options)


@pytest.fixture
def ana(person):
    return person()
