"""Whatever the phones and the connection do, the sheet ends up as the hands were played."""

import os
from random import Random

import pytest

from tests.support.evening import Clock, play_evening


@pytest.mark.parametrize("seed", range(int(os.getenv("EVENINGS", "0")) or 4))
def test_the_sheet_is_the_truth_after_an_evening_of_bad_wifi(phone, database_url, tmp_path, seed):
    clock = Clock(tmp_path)
    with clock.server(database_url) as server:
        played, written = play_evening(Random(seed), phone, server, clock)
    assert written == played
