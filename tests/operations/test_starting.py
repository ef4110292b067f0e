"""Settings, and what the command says when it cannot start."""

import asyncio
import re
import socket
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Timer

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from fastapi import FastAPI

from daymarch_service.app import create_app
from daymarch_service.base.settings import Settings, read_settings
from tests.operations.commands import complaint, run
from tests.sixth_ruleset.raft import RAFT
from tests.support.api import ADMIN_KEY, Client
from tests.support.postgres import execute, free_port, scratch_database

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


pytestmark = pytest.mark.usefixtures("plain_environment")


def test_the_manual_lists_every_setting_with_its_default():
    rows = dict(
        re.findall(r"^\| `((?:DAYMARCH|DATABASE)_\w+)` \| (.*?) \|", HOSTING.read_text(), re.M)
    )
    for name, field in Settings.model_fields.items():
        stated = rows.pop(field.validation_alias or f"DAYMARCH_{name.upper()}")
        if isinstance(field.default, int | str):
            assert stated == f"`{str(field.default).lower()}`"
    assert rows == {}


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("rate_limit", "OFF ", "off"),
        ("rate_limit", " 7", 7),
        ("rate_limit", "", 50),
        ("open_creation", "Yes\r", True),
        ("open_creation", "false", False),
        ("log_level", "WARNING", "warning"),
        ("data_dir", "~/games", Path.home() / "games"),
    ],
)
def test_a_setting_as_people_type_it(monkeypatch, name, typed, meant):
    monkeypatch.setenv(f"DAYMARCH_{name.upper()}", typed)
    assert getattr(read_settings(), name) == meant


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("DAYMARCH_RATE_LIMIT", "0", "greater than 0; or it should be 'off'"),
        ("DAYMARCH_OPEN_CREATION", "hunter2", "boolean"),
        ("DAYMARCH_DATABASE_TIMEOUT", "10s", "integer"),
        ("DAYMARCH_ADMIN_KEY", "hunter2é", "ASCII"),
        ("DAYMARCH_ADMIN_KEY", " ", "ASCII"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/db", "postgresql://"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:port/db", "malformed"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value, words):
    line = complaint(**{name: value})
    assert name in line
    assert words in line
    assert "hunter2" not in line


def test_no_link_is_printed_to_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = complaint(f"serve --link --port {port}")
    assert port in line
    assert "--port" in line


def test_the_port_comes_from_the_option_or_else_from_the_environment():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as another,
    ):
        first, second = (str(each.getsockname()[1]) for each in (one, another))
        assert first in complaint("serve --link", PORT=first)
        assert second in complaint(f"serve --link --port {second}", PORT=first)


@contextmanager
def started(app):
    """As a server would run it. Gives the admin's client."""
    http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://daymarch.test")
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(app.router.lifespan_context(app)),
    ):
        admin = Client(lambda *a, **k: portal.call(partial(http.request, *a, **k)), ADMIN_KEY)
        admin.portal = portal
        yield admin


def test_an_app_of_ones_own_migrates_an_empty_database_as_it_starts(database_url):
    app = create_app([RAFT], Settings(database_url=database_url, admin_key=ADMIN_KEY))
    with started(app) as admin:
        assert admin.new_campaign().get("snapshot")["seq"] == 2


def test_an_app_of_ones_own_does_not_fork_the_program_that_serves_it(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fork", partial(pytest.fail, "It forked."))
    app = create_app([RAFT], Settings(data_dir=tmp_path, database_url=None, admin_key=ADMIN_KEY))

    async def children_once_started():
        async with app.router.lifespan_context(app):
            return list(app.state.service.forecasts.processes.children)

    assert asyncio.run(children_once_started()) == []


def test_an_app_that_is_mounted_in_another_and_so_never_starts_says_to_migrate(database_url):
    inner = create_app([RAFT], Settings(database_url=database_url, admin_key=ADMIN_KEY))
    (outer := FastAPI()).mount("/", inner)
    with started(outer) as admin:
        gm = Client(admin.request, "dm_token", "ash")
        for answer in (
            admin.send("POST", "/v1/campaigns", {"name": "Ash Road"}),
            gm.send("POST", "rolls", {"formula": "1d6"}),
            gm.send("GET", "snapshot"),
        ):
            assert (answer.status_code, answer.json()["code"]) == (503, "wrong_schema")
            assert "daymarch migrate" in answer.json()["detail"]
        run("migrate", DATABASE_URL=database_url)
        admin.new_campaign()
        admin.portal.call(inner.state.service.close)


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "DAYMARCH_DATA_DIR" in complaint(DAYMARCH_DATA_DIR=str(tmp_path / "file" / "data"))


def test_a_database_that_is_away_or_missing(postgres_url):
    away = complaint(DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/db")
    assert away.startswith("Cannot use the database: ")
    assert "hunter2" not in away
    assert "does not exist" in complaint(DATABASE_URL=f"{postgres_url}_typo")


def test_a_database_url_read_from_a_file_may_end_in_a_newline(postgres_url):
    run("migrate", DATABASE_URL=f"{postgres_url}\r\n")
    assert execute(postgres_url, "SELECT * FROM campaigns") == []


def test_a_database_that_could_not_hold_every_name(postgres_server):
    with scratch_database(postgres_server, "ENCODING LATIN1 LOCALE 'C' TEMPLATE template0") as url:
        assert "UTF8" in complaint("migrate", DATABASE_URL=url)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (file := tmp_path / "daymarch.sqlite3").write_text("My notes.\n" * 100)
    assert "not a database" in complaint()
    assert file.read_text() == "My notes.\n" * 100


def test_a_server_refuses_a_database_newer_than_itself(tmp_path, database_url):
    def sql(statement):
        if database_url:
            return [tuple(row) for row in execute(database_url, statement)]
        with closing(sqlite3.connect(tmp_path / "daymarch.sqlite3")) as file, file:
            return file.execute(statement).fetchall()

    run("migrate", DATABASE_URL=database_url)
    sql("UPDATE alembic_version SET version_num = '9999'")
    for command in ("migrate", "serve"):
        line = complaint(command, DATABASE_URL=database_url)
        assert "schema 9999, which is newer than this Daymarch" in line
    assert sql("SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"], ids=["opening", "migrating"])
def test_a_start_waits_for_another_that_has_a_new_sqlite_file(tmp_path, journal_mode):
    with closing(sqlite3.connect(tmp_path / "daymarch.sqlite3", check_same_thread=False)) as other:
        other.execute(f"PRAGMA journal_mode = {journal_mode}")
        other.execute("BEGIN IMMEDIATE")
        (release := Timer(1.5, other.commit)).start()
        run("migrate", DAYMARCH_DATABASE_TIMEOUT="1")
        release.join()
        assert other.execute("SELECT * FROM campaigns").fetchall() == []


def test_first_starts_at_once_agree_on_one_admin_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: Settings().read_admin_key(), range(8)))
    assert keys == {run("admin-key")}
    assert [file.name for file in tmp_path.iterdir()] == ["admin-key"]
    assert run("admin-key", DAYMARCH_ADMIN_KEY="from-a-file\n") == "from-a-file"


def test_an_emptied_key_file_is_no_key(tmp_path):
    (tmp_path / "admin-key").write_text("\n")
    assert "admin-key is empty" in complaint()


def test_secrets_are_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    run("migrate")
    run("admin-key")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    assert modes == {"admin-key": 0o600, "daymarch.sqlite3": 0o600}


@pytest.mark.long
def test_a_worker_starts_without_the_large_libraries_that_few_requests_need():
    listing = "import sys, daymarch_service.app, daymarch_service.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert "daymarch_service.files.workbook" in loaded
    assert {"networkx", "openpyxl", "lxml", "pygal"}.isdisjoint(loaded)
