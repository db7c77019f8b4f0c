"""Keeps a tunnel program running, and knows whether its link works."""

import asyncio
import logging
import subprocess
import sys
import tempfile
import time
from asyncio.subprocess import PIPE, STDOUT, Process
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal, NamedTuple

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.server.config import Config
from eights.server.errors import RefusedError
from eights.server.sharing import guard, programs
from eights.server.sharing.programs import Program, Tailscale

CHECK_SECONDS: Final = 3
# A new run of cloudflared means a new address, so one that is cut off gets time to come back.
PATIENCE_SECONDS: Final = 300
FIRST_PATIENCE_SECONDS: Final = 60
LONGEST_PAUSE_SECONDS: Final = 60
LAST_LINES: Final = 4

log = logging.getLogger(__name__)


class Link(NamedTuple):
    state: Literal["off", "starting", "approval", "up", "down", "failed"] = "off"
    address: str | None = None  # The public one, or under "approval" the page to visit.
    lasts: bool = False  # The address will be the same next time.
    has_changed: bool = False  # Links sent with the address before it no longer work.
    problem: Message | None = None

    @property
    def public_address(self) -> str | None:
        return self.address if self.state in ("up", "down") else None


class Tunnel:
    def __init__(
        self,
        config: Config,
        report: Callable[[Link], None],
        note_address: Callable[[str | None], Awaitable[str | None]],
    ) -> None:
        """`note_address` stores the public address or its end, and gives the one before it."""
        self.link = Link()
        self._origin = origin_of(config)
        self._report, self._note_address = report, note_address
        self._task: asyncio.Task[None] | None = None
        self._stopping = asyncio.Lock()

    @property
    def is_possible(self) -> bool:
        return self._origin is not None

    def start(self) -> None:
        if self._origin is None:
            raise RefusedError(409, Message("share.impossible"))
        if self._task is None or self._task.done():
            self._become(Link("starting"))
            self._task = asyncio.create_task(self._share(self._origin))

    async def stop(self) -> None:
        async with self._stopping:
            if self._task:
                self._task.cancel()
                await asyncio.wait([self._task])
                await self._note_address(None)
            self._become(Link())

    def _become(self, link: Link) -> None:
        if link != self.link:
            self.link = link
            log.info("sharing", extra={"state": link.state})
            self._report(link)

    async def _share(self, origin: str) -> None:
        """Use the first program that gets through, and start it again whenever it ends."""
        problem = programs.how_to_get_one()
        for program in programs.installed():
            if isinstance(program, Tailscale) and not await asyncio.to_thread(program.check):
                problem = Message("share.tailscale_off")
                continue
            problem = await self._run(program, origin)
            pause = 1
            while self.link.public_address:
                self._become(self.link._replace(state="down"))
                await asyncio.sleep(pause)
                program = type(program)(program.path)
                await self._run(program, origin)
                pause = 1 if self.link.state == "up" else min(pause * 2, LONGEST_PAUSE_SECONDS)
        self._become(Link("failed", problem=problem))

    async def _run(self, program: Program, origin: str) -> Message:
        """Run it until it ends or is of no more use, and give its last words."""
        lines: deque[str] = deque(maxlen=LAST_LINES)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            process = await _start(program.command(origin, Path(folder)))
            news = asyncio.Event()
            reader = asyncio.create_task(_drain(process, program, lines, news))
            try:
                await self._watch(program, reader, news)
            finally:
                assert process.stdin
                process.stdin.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), guard.STOP_SECONDS + 2)
                reader.cancel()
        return Message("share.failed", program=program.name, output=" ".join(lines))

    async def _watch(
        self, program: Program, reader: asyncio.Task[None], news: asyncio.Event
    ) -> None:
        give_up_at = time.monotonic() + FIRST_PATIENCE_SECONDS
        while not reader.done() and not program.is_spent and time.monotonic() < give_up_at:
            try:
                await asyncio.wait_for(news.wait(), CHECK_SECONDS)
            except TimeoutError:
                if program.address:
                    program.is_connected = await asyncio.to_thread(program.check)
            news.clear()
            await self._show(program)
            if program.is_connected or program.approval:
                give_up_at = time.monotonic() + PATIENCE_SECONDS

    async def _show(self, program: Program) -> None:
        link = self.link
        if program.address and program.is_connected:
            if program.address != link.public_address:
                before = await self._note_address(program.address)
                has_changed = before not in (None, program.address)
                link = Link("up", program.address, program.keeps_address, has_changed)
            self._become(link._replace(state="up"))
        elif link.public_address:
            self._become(link._replace(state="down"))
        elif program.approval:
            self._become(Link("approval", program.approval))


def origin_of(config: Config) -> str | None:
    """Where a tunnel finds this server. None if visitors would not be told apart, or be misled."""
    loopback = {"0.0.0.0": "127.0.0.1", "localhost": "127.0.0.1", "::": "::1"}
    host = loopback.get(config.host, config.host)
    trusted = config.trusted_proxies.replace(",", " ").split()
    if config.public_url or config.workers > 1 or host not in loopback.values():
        return None
    if host not in trusted:
        return None
    return f"http://{'[::1]' if host == '::1' else host}:{config.port}"


async def _start(command: list[str]) -> Process:
    """In a group of its own, so that Ctrl-C reaches only the server, which then stops it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", guard.__file__, *command),
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        env=programs.environment(),
        start_new_session=True,
        creationflags=flags,
    )


async def _drain(
    process: Process, program: Program, lines: deque[str], news: asyncio.Event
) -> None:
    """Read all that it writes: it would stop at a full pipe."""
    assert process.stdout
    while not process.stdout.at_eof():
        with suppress(ValueError):  # The line is too long to be one that matters.
            line = (await process.stdout.readline()).decode(errors="replace").strip()
            if line:
                lines.append(printable(line[:300]))
            before = dict(vars(program))
            program.read(line)
            if vars(program) != before:
                news.set()
    news.set()
