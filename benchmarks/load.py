"""Many tables at once on loopback: the time from a tap until every phone at its table shows it."""

import asyncio
import gc
import json
import re
import statistics
import time
from dataclasses import dataclass, field
from random import Random

import psutil
from flask import Flask

from scorekeeper.games.core.game import load
from tests.support.servers import Server

from .stage import credentials, databases, installation, scored_game

TABLES, PHONES, HANDS = 500, 4, 8
RATES = (50, 75, 100, 150, 200, 300)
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


async def at_rate(port: int, tables: list[Table], rate: int) -> list[float]:
    """Taps come at random moments, whether or not the server is keeping up."""
    rng, taps, moment = Random(rate), [], time.perf_counter()
    for _ in range(rate * SECONDS):
        moment += rng.expovariate(rate)
        await asyncio.sleep(moment - time.perf_counter())
        taps.append(asyncio.create_task(tap(port, rng.choice(tables))))
    return await asyncio.wait_for(asyncio.gather(*taps), 120)


async def run(server: Server, tables: list[Table]) -> None:
    streams = []
    for table in tables:
        opened = [asyncio.get_running_loop().create_future() for _ in range(PHONES)]
        streams += [asyncio.create_task(watch(server.port, table, *o)) for o in enumerate(opened)]
        await asyncio.wait_for(asyncio.gather(*opened), 30)
    main = psutil.Process(server.process.pid)
    for rate in RATES:
        processes = (main, *main.children())
        for process in processes:
            process.cpu_percent()
        times = await at_rate(server.port, tables, rate)
        busy = sum(process.cpu_percent() for process in processes)
        p99 = statistics.quantiles(times, n=100)[98]
        memory = sum(p.memory_info().rss for p in processes) / 1e6
        print(
            f"  {rate:3} entries/s: median {statistics.median(times):.0f} ms, "
            f"99th percentile {p99:.0f} ms, {memory:.0f} MB, {busy:.0f}% of a core",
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


def main() -> None:
    for kind in databases():
        workers = 1 if kind == "SQLite" else 2
        print(f"{kind}, {workers} process(es), {TABLES} tables of {PHONES} phones:")
        with installation(kind) as (app, url):
            tables = [seat(app, number) for number in range(TABLES)]
            with Server(url, "--workers", str(workers)) as server:
                # A pause in the phones' process would be counted against the server.
                gc.disable()
                asyncio.run(run(server, tables))
                gc.enable()
            with app.app_context():
                stored = sum(len(h) for t in tables for h in load(t.address).sheet.hands[HANDS:])
            print(f"  sent {sum(table.taps for table in tables):,}, stored {stored:,}")
