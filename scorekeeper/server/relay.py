"""Carries wake-ups between processes with LISTEN and NOTIFY."""

import logging
import secrets
from threading import Event, Thread

from sqlalchemy import URL, func, select
from sqlalchemy.orm import Session

from .hub import Hub

CHANNEL = "scorekeeper"
LISTENER_NAME = "scorekeeper listener"
_LISTENING = {
    "autocommit": True,
    "application_name": LISTENER_NAME,
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, url: URL, hub: Hub) -> None:
        # As the engine connects. libpq would read the URL by other rules than SQLAlchemy writes it.
        _, arguments = url.get_dialect()().create_connect_args(url)
        self._arguments = {**arguments, **_LISTENING}
        self._hub = hub
        self._name = secrets.token_hex(8)
        self._stopping = Event()
        # A thread, because async psycopg does not run on Windows' default event loop.
        self._thread = Thread(target=self._run, name=LISTENER_NAME, daemon=True)

    def announce(self, session: Session, address: str) -> None:
        """Inside the write's transaction, so that it is sent exactly when the write commits."""
        session.execute(select(func.pg_notify(CHANNEL, f"{self._name} {address}")))

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                with psycopg.connect(**self._arguments) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    # Whatever was announced while nobody listened is lost.
                    self._hub.wake_all()
                    while not self._stopping.is_set():
                        for note in connection.notifies(timeout=0.25):
                            self._pass_on(note.payload)
                            if self._stopping.is_set():
                                break
            except psycopg.Error:
                logger.warning("Live updates lost PostgreSQL; reconnecting.")
                self._stopping.wait(0.5)

    def _pass_on(self, payload: str) -> None:
        sender, _, address = payload.partition(" ")
        if sender != self._name:
            self._hub.wake(address)
