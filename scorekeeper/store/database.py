"""Connecting to SQLite or PostgreSQL, and bringing the schema up to date."""

import secrets
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask
from sqlalchemy import URL, Connection, event, func, insert, make_url, select
from sqlalchemy.engine import ExceptionContext

from .backup import LOCK_WAIT_SECONDS, refuse_if_open
from .backups import Backups, Occasion
from .damage import DamagedError, damage_behind, read_json
from .models import SettingRow, db
from .schema import HEAD, revision_of, upgrade

_MIGRATION_LOCK = 0x5C0E


class Identity(NamedTuple):
    """It lives in the database, so every worker shares it and a backup keeps phones signed in."""

    secret: str
    # Cookies ignore ports, so each installation on a host needs a name of its own.
    cookie: str
    former_cookie: str | None


def database_url(text: str) -> URL:
    """Hosts hand out `postgres://` and `postgresql://`; both mean psycopg 3 here."""
    url = make_url(text)
    plain_postgres = url.drivername in ("postgres", "postgresql")
    return url.set(drivername="postgresql+psycopg") if plain_postgres else url


def sqlite_file(url: URL | str) -> Path | None:
    """None for PostgreSQL."""
    url = make_url(url)
    return Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None


def connect(app: Flask, url_text: str, journal_mode: str) -> None:
    url = database_url(url_text)
    file = sqlite_file(url)
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10}
    if file:
        # Flask-SQLAlchemy would look for a relative path in a folder of its own.
        url = url.set(database=str(file))
        options["json_deserializer"] = partial(read_json, file)
        # The connection that was used last still has the pages that it read.
        options["pool_use_lifo"] = True
        options["connect_args"] = {"timeout": LOCK_WAIT_SECONDS}
    else:
        options["connect_args"] = {"connect_timeout": LOCK_WAIT_SECONDS}
        options["pool_pre_ping"] = True
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)
    with app.app_context():
        prepare = partial(_prepare_sqlite, journal_mode) if file else _prepare_postgres
        event.listen(db.engine, "connect", prepare)
        event.listen(db.engine, "handle_error", partial(_name_damage, file), retval=True)


def _name_damage(file: Path | None, context: ExceptionContext) -> DamagedError | None:
    return damage_behind(context.original_exception, file)


def _prepare_sqlite(journal_mode: str, connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(
        f"PRAGMA journal_mode={journal_mode}; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON"
    )


def _prepare_postgres(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    connection.commit()


def migrate() -> Identity:
    """Migrate under a lock, so that servers starting together do it once."""
    if file := sqlite_file(db.engine.url):
        _refuse_to_migrate_under_another(file)
    with db.engine.begin() as connection:
        if file:
            # Not back to the pool, where it would hold the file open even if this fails.
            connection.detach()
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if _is_out_of_date(connection):
                Backups(file).add(Occasion.UPDATE)
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if revision_of(connection) != HEAD:
            upgrade(connection)
        return _identity(connection)


def _refuse_to_migrate_under_another(file: Path) -> None:
    with db.engine.connect() as connection:
        if not _is_out_of_date(connection):
            return
    db.engine.dispose()
    refuse_if_open(file)


def _is_out_of_date(connection: Connection) -> bool:
    return revision_of(connection) not in (None, HEAD)


def _identity(connection: Connection) -> Identity:
    stored = {row.name: row.value for row in connection.execute(select(SettingRow))}
    fresh = {"secret": secrets.token_hex(32), "cookie": f"scorekeeper-{secrets.token_hex(4)}"}
    for name in fresh.keys() - stored.keys():
        connection.execute(insert(SettingRow).values(name=name, value=fresh[name]))
    settings = fresh | stored
    return Identity(settings["secret"], settings["cookie"], settings.get("former_cookie"))
