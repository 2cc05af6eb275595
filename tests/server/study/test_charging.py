"""A visitor pays for what her files hold, however small they are."""

import asyncio
import functools
import gzip
import threading
from types import SimpleNamespace

import anyio
import pytest

from tavla import FileError
from tavla.api.errors import LimitError
from tavla.server.common.settings import Settings
from tavla.server.study.service import ReviewService
from tavla.server.web.auth import Visitor
from tavla.server.web.limits import Limits
from tavla.study import sources

from support.loop import run_async
from support.matches import SLOPPY_GAME
from support.reviews import messages, send, zipped
from support.server import code

VISITOR = Visitor(b"key", "192.0.2.1")


@functools.cache
def flood():
    """A .bgf of 30 KB that holds 15 million empty objects."""
    return b'{"format":"BGF"}\n' + gzip.compress(b":)\n\1\xf8" + b"\xfa\xfb" * 15_000_000)


@pytest.fixture
def service():
    """One that has a megabyte for each visitor, and can only refuse."""
    uptime = SimpleNamespace(now=lambda: 0, date=lambda: 0)
    settings = Settings(upload_megabyte_burst=1)
    core = SimpleNamespace(
        database=None, settings=settings, clock=uptime, limits=Limits(settings, uptime)
    )
    return ReviewService(core, None)


async def drop(service, content):
    """The code of each file's refusal, and that of the whole drop."""
    codes = []
    try:
        async for outcome in service.add_files(VISITOR, "drop", content, None):
            codes += [outcome["refusal"]["code"]]
    except LimitError as error:
        codes.append(error.code)
    return codes


def test_a_flood_is_refused_and_its_repeats_are_soon_not_read(server):
    visitor = server.stranger("192.0.2.27")
    refusals = [code(send(visitor, flood())) for _ in range(14)]
    assert refusals == [(400, "file_too_full")] * 13 + [(429, "limit_uploads")]
    dropped = visitor.request("POST", "/api/reviews?name=a", content=flood())
    assert messages(dropped)[0]["error"]["code"] == "limit_uploads"
    assert send(server.stranger("192.0.2.27"), SLOPPY_GAME).is_success


def test_files_that_wait_behind_a_flood_are_not_read(service):
    async def at_once():
        sent = (service.add_file(VISITOR, "", flood(), None) for _ in range(3))
        return await asyncio.gather(*sent, return_exceptions=True)

    assert [e.code for e in run_async(at_once())] == ["file_too_full", *["limit_uploads"] * 2]


def test_a_sender_who_hangs_up_is_charged_all_the_same(service, monkeypatch):
    begun, hung_up = threading.Event(), threading.Event()

    def read_slowly(_content, _rules, meter):
        begun.set()
        hung_up.wait()
        meter.unpacked = 2**21
        raise FileError.of("file_damaged")

    async def hang_up():
        async with anyio.create_task_group() as response:  # as Starlette runs a stream
            response.start_soon(drop, service, b"a")
            await asyncio.to_thread(begun.wait)
            response.cancel_scope.cancel()
            asyncio.get_running_loop().call_later(0.01, hung_up.set)

    monkeypatch.setattr(sources, "read_metered", read_slowly)
    run_async(hang_up())
    assert run_async(drop(service, b"a")) == ["limit_uploads"]


def test_a_zip_costs_what_was_unpacked_of_its_damaged_files(service):
    sound = zipped({f"{number}.mat": bytes(400_000) for number in range(9)})
    damaged = sound.replace(sound[14:18], b"sums")
    assert run_async(drop(service, damaged)) == ["file_damaged"] * 2 + ["limit_uploads"]


def test_a_zip_without_a_match_costs_its_size(service):
    junk = b"PK\3\4" + bytes(600_000)
    assert [run_async(drop(service, junk)) for _ in range(2)] == [
        ["file_damaged"],
        ["limit_uploads"],
    ]
