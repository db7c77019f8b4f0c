"""Jobs that wait for a worker. Their owners take turns, so that nobody can crowd out the rest."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from eights.catalogue import current_language


class Progress(NamedTuple):
    done: int
    total: int


class Job:
    """A call to make in a worker process, in the caller's language.

    A long one is given `progress=` to report with.
    """

    def __init__(
        self, function: Callable[..., Any], *args: Any, owner: str = "", is_long: bool = False
    ) -> None:
        self.call = (function, args, is_long, current_language())
        self.owner, self.is_long = owner, is_long
        self.is_wanted = True
        self._news: asyncio.Queue[Any] = asyncio.Queue()

    def report(self, news: object) -> None:
        self._news.put_nowait(news)

    async def next(self) -> Any:
        """Each `Progress` in turn, and last the result. Raises the job's error."""
        news = await self._news.get()
        if isinstance(news, Exception):
            raise news
        return news


class FairQueue:
    def __init__(self) -> None:
        self._by_owner: dict[str, deque[Job]] = {}  # In the order in which they are served.

    def __len__(self) -> int:
        return sum(map(len, self._by_owner.values()))

    def count(self, owner: str) -> int:
        return len(self._by_owner.get(owner, ()))

    def add(self, job: Job) -> None:
        self._by_owner.setdefault(job.owner, deque()).append(job)

    def discard(self, job: Job) -> None:
        jobs = self._by_owner.get(job.owner)
        if jobs and job in jobs:
            jobs.remove(job)
            if not jobs:
                del self._by_owner[job.owner]

    def take(self, *, allow_long: bool = True) -> Job | None:
        """The oldest job of the owner whose turn it is, who then goes to the back."""
        for owner, jobs in self._by_owner.items():
            if job := next((job for job in jobs if allow_long or not job.is_long), None):
                self._by_owner[owner] = self._by_owner.pop(owner)
                self.discard(job)
                return job
        return None
