import doctest

import pytest

from tests.support.checkout import ROOT

DOCS = ROOT / "docs"


@pytest.mark.parametrize("page", ["library.md", "table.md", "computer-players.md"])
def test_the_examples_in_the_docs_run(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
