import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

WITHOUT_THE_APP = {Path(__file__).parent / "rules", Path(__file__).parent / "bots"}


def pytest_collectstart(collector):
    """The app's fixtures import Flask, so they are loaded with the first test that may use them."""
    if isinstance(collector, pytest.Module) and WITHOUT_THE_APP.isdisjoint(collector.path.parents):
        collector.config.pluginmanager.import_plugin("tests.support.fixtures")
        collector.config.pluginmanager.import_plugin("tests.support.rendering")


def pytest_collection_modifyitems(config, items):
    if not (os.getenv("CI") or os.getenv("THOROUGH")):
        left_out = [item for item in items if item.get_closest_marker("thorough")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
