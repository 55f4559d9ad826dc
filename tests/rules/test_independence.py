import subprocess
import sys

from tests.support.checkout import ROOT

COLLECT = """
import sys, pytest
assert pytest.main(["--collect-only", "-qq", "tests/rules", "tests/bots"]) == 0
assert not {"flask", "sqlalchemy"} & set(sys.modules)
"""


def test_the_rules_and_the_computer_players_are_tested_without_the_app():
    subprocess.run([sys.executable, "-c", COLLECT], cwd=ROOT, check=True)
