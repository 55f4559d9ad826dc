import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

WITHOUT_THE_APP = {Path(__file__).parent / "rules", Path(__file__).parent / "bots"}
BROWSER = Path(__file__).parent / "browser"


def pytest_collectstart(collector):
    """The app's fixtures import Flask, so they are loaded with the first test that may use them."""
    if isinstance(collector, pytest.Module) and WITHOUT_THE_APP.isdisjoint(collector.path.parents):
        collector.config.pluginmanager.import_plugin("tests.support.fixtures")
        collector.config.pluginmanager.import_plugin("tests.support.rendering")


def is_slow(item):
    in_browser = BROWSER in item.path.parents and not item.get_closest_marker("everyday")
    return in_browser or item.get_closest_marker("thorough")


def pytest_collection_modifyitems(config, items):
    """Naming a path or a `-k` asks for those tests, slow or not."""
    asked_for = config.args_source is config.ArgsSource.ARGS or config.option.keyword
    if not (asked_for or os.getenv("CI") or os.getenv("THOROUGH")):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]
