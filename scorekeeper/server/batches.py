"""A change wakes all of a game's streams at once, so their views share a trip to a thread.

They share one reading of the game too. Each view still runs by itself, as its own phone.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

from scorekeeper.games.core.game import one_reading
from scorekeeper.web.wsgi import Reply

# The first phone's update waits for the last one's.
MOST_VIEWS = 8

View = Callable[[], Reply]
Batch = tuple[list[View], asyncio.Future[list[Reply]]]


class Batches:
    def __init__(self) -> None:
        self._gathering: dict[tuple[Executor, str], Batch] = {}

    async def run(self, lane: Executor, address: str, view: View) -> Reply:
        """With the game's other views that are asked for in this turn of the event loop."""
        key = lane, address
        if key not in self._gathering or len(self._gathering[key][0]) == MOST_VIEWS:
            views: list[View] = []
            self._gathering[key] = views, asyncio.create_task(self._set_off(lane, address, views))
        views, replies = self._gathering[key]
        place = len(views)
        views.append(view)
        # A stream that is cancelled must not take the others with it.
        return (await asyncio.shield(replies))[place]

    async def _set_off(self, lane: Executor, address: str, views: list[View]) -> list[Reply]:
        self._gathering.pop((lane, address), None)
        return await asyncio.get_running_loop().run_in_executor(lane, _look, views)


def _look(views: list[View]) -> list[Reply]:
    with one_reading():
        return [view() for view in views]
