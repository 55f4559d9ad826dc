import pytest
from hypothesis import settings

from scorekeeper.store.models import db
from scorekeeper.web.app import create_app
from tests.support.person import Person

pytest_plugins = ["tests.support.databases", "tests.support.servers"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def app(database_url):
    app = create_app(database_url)
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def person(app):
    """Makes another person, with a phone of their own."""
    return lambda **options: Person(app, **options)


@pytest.fixture
def ana(person):
    return person()
