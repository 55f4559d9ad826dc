import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from scorekeeper.server.batches import MOST_VIEWS, Batches
from tests.support.loops import run_in_own_loop


class Lane(ThreadPoolExecutor):
    trips = 0

    def submit(self, *job):
        self.trips += 1
        return super().submit(*job)


def test_a_games_phones_share_trips_and_each_gets_its_own_reply():
    phones = [("big", n) for n in range(MOST_VIEWS + 1)] + [("small", n) for n in range(4)]

    async def change(lane):
        batches = Batches()
        return await asyncio.gather(*(batches.run(lane, p[0], lambda p=p: p) for p in phones))

    with Lane(1) as lane:
        assert run_in_own_loop(change(lane)) == phones
    assert lane.trips == 3


def test_a_batch_that_has_set_off_takes_nobody_on_and_outlives_a_cancelled_stream():
    began, go_on = Event(), Event()

    def slow():
        began.set()
        return go_on.wait(10)

    async def changes(lane):
        batches = Batches()
        leaver, stayer = (asyncio.create_task(batches.run(lane, "game", slow)) for _ in range(2))
        await asyncio.to_thread(began.wait, 10)
        leaver.cancel()
        later = await batches.run(lane, "game", lambda: "later")
        go_on.set()
        return await stayer, later

    with Lane(2) as lane:
        assert run_in_own_loop(changes(lane)) == (True, "later")
