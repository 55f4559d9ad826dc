"""Many tables at once on loopback: the time from a tap until every phone at its table shows it.

For other sizes, see `python -m benchmarks.load --help`.
"""

import argparse
import asyncio
import gc
import json
import re
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import psutil
from flask import Flask

from scorekeeper.games.core.game import load
from scorekeeper.server.shell import room_for_streams
from tests.support.servers import Server

from .stage import credentials, databases, installation, scored_game

TABLES, PHONES, HANDS = 1250, 4, 8
RATES = (50, 100, 150, 200, 300)
SECONDS = 20
TARGET_MS = 100

_REVISION = re.compile(rb'data-revision=\\"(\d+)')


@dataclass
class Table:
    address: str
    phones: list[tuple[str, str]]
    shown: list[int] = field(default_factory=lambda: [0] * PHONES)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    taps: int = 0

    def head(self, method: str, page: str, phone: int, accept: str) -> str:
        cookie, token = self.phones[phone]
        return (
            f"{method} /g/{self.address}/{page} HTTP/1.1\r\nHost: table.test\r\n"
            "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n"
            f"Accept: {accept}\r\nCookie: {cookie}\r\nX-CSRFToken: {token}\r\n"
        )


async def watch(port: int, table: Table, phone: int, opened: asyncio.Future[None]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(f"{table.head('GET', '', phone, 'text/event-stream')}\r\n".encode())
        while True:
            if found := _REVISION.search(await reader.readuntil(b"\n\n")):
                table.shown[phone] = int(found[1])
                table.changed.set()
                if not opened.done():
                    opened.set_result(None)
    finally:
        writer.close()


async def tap(port: int, table: Table) -> float:
    """Each on a new connection, which is the worst case."""
    async with table.turn:
        hand, player = divmod(table.taps, PHONES)
        table.taps += 1
        entry = {"id": str(table.taps), "hand": HANDS + 1 + hand, "entries": {player: "x60"}}
        body = json.dumps({**entry, "expected": {}})
        head = table.head("POST", "entries", player, "application/json")
        started = time.perf_counter()
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        revision = json.loads((await reader.readuntil(b"}")).split(b"\r\n\r\n")[1])["revision"]
        writer.close()
        while min(table.shown) < revision:
            table.changed.clear()
            await table.changed.wait()
        return 1000 * (time.perf_counter() - started)


async def at_rate(port: int, tables: list[Table], rate: int, seconds: int) -> list[float]:
    """Taps come at random moments, whether or not the server is keeping up."""
    rng, taps, moment = Random(rate), [], time.perf_counter()
    for _ in range(rate * seconds):
        moment += rng.expovariate(rate)
        await asyncio.sleep(moment - time.perf_counter())
        taps.append(asyncio.create_task(tap(port, rng.choice(tables))))
    return await asyncio.wait_for(asyncio.gather(*taps), 120)


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(spent.user + spent.system for spent in (p.cpu_times() for p in processes))


async def run(server: Server, tables: list[Table], rates: list[int], seconds: int) -> None:
    streams = []
    for table in tables:
        opened = [asyncio.get_running_loop().create_future() for _ in range(PHONES)]
        streams += [asyncio.create_task(watch(server.port, table, *o)) for o in enumerate(opened)]
        await asyncio.wait_for(asyncio.gather(*opened), 30)
    main = psutil.Process(server.process.pid)
    for rate in rates:
        processes = (main, *main.children())
        began, used = time.perf_counter(), cpu_seconds(processes)
        times = await at_rate(server.port, tables, rate, seconds)
        used = cpu_seconds(processes) - used
        busy = used / (time.perf_counter() - began)
        p99 = statistics.quantiles(times, n=100)[98]
        memory = sum(p.memory_info().rss for p in processes) / 1e6
        print(
            f"  {rate:3} entries/s: median {statistics.median(times):.0f} ms, "
            f"99th percentile {p99:.0f} ms, {memory:.0f} MB, {busy:.0%} of a core, "
            f"{1000 * used / len(times):.1f} ms of it an entry",
            flush=True,
        )
        if statistics.median(times) > TARGET_MS:
            break
    for stream in streams:
        stream.cancel()


def seat(app: Flask, number: int) -> Table:
    devices = [f"{number}-{phone}" for phone in range(PHONES)]
    address = scored_game(app, devices, PHONES, HANDS)
    return Table(address, [credentials(app, device) for device in devices])


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--tables", type=int, default=TABLES, help=f"of {PHONES} phones each")
    parser.add_argument("--rates", type=int, nargs="+", default=RATES, help="entries a second")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="at each rate")
    asked = parser.parse_args(arguments)
    # The phones need as many open files as the server.
    room = room_for_streams() // PHONES
    if asked.tables > room:
        parser.error(f"one process here can hold the streams of {room:,} tables")
    for kind in databases():
        workers = 1 if kind == "SQLite" else 2
        print(f"{kind}, {workers} process(es), {asked.tables:,} tables of {PHONES} phones:")
        with installation(kind) as (app, url):
            tables = [seat(app, number) for number in range(asked.tables)]
            with Server(url, "--workers", str(workers)) as server:
                # A pause in the phones' process would be counted against the server.
                gc.disable()
                asyncio.run(run(server, tables, asked.rates, asked.seconds))
                gc.enable()
            with app.app_context():
                stored = sum(len(h) for t in tables for h in load(t.address).sheet.hands[HANDS:])
            print(f"  sent {sum(table.taps for table in tables):,}, stored {stored:,}")


if __name__ == "__main__":
    main(sys.argv[1:])
