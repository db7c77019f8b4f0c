"""Hand a job out in parts, and add up what comes back."""

import tempfile
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Event
from typing import Final

from eights.analysis.simulation.job import Job, Outcome, Tally
from eights.analysis.simulation.parts import Part, is_compiled
from eights.analysis.simulation.pools import Pool
from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError

# Only this many parts are out at a time, so memory does not grow with the job.
_PARTS_PER_WORKER: Final = 6
# About how many compiled moves cost as much as one that goes through the engine.
_READABLE_MOVE: Final = 500
_POLL_SECONDS: Final = 0.1


def run(
    job: Job,
    pool: Pool,
    *,
    folder: Path | None = None,
    progress: Callable[[int], object] | None = None,
    stop: Event | None = None,
) -> Outcome:
    """Play the job, and save the records that it keeps in `folder`.

    Parts count in order, so a run cut short equals a shorter run with the same seed.
    """
    started = time.perf_counter()
    tally, handed_out, failure = Tally.empty(job), 0, None
    out: deque[Future[Part]] = deque()
    while tally.games < job.games and not failure and not (stop and stop.is_set()):
        while handed_out < job.games and len(out) < _PARTS_PER_WORKER * pool.workers:
            size = _part_size(job, pool, tally, job.games - handed_out)
            out.append(pool.submit(range(handed_out, handed_out + size)))
            handed_out += size
        if not wait([out[0]], _POLL_SECONDS).done:
            continue
        part = out.popleft().result()
        if folder:
            _save(job, part.records, folder, tally.games)
        tally, failure = tally + part.tally, part.failure
        if progress:
            progress(tally.games)
    return Outcome(job, tally, time.perf_counter() - started, failure)


def _part_size(job: Job, pool: Pool, so_far: Tally, games_left: int) -> int:
    """Big enough to be worth handing out, and smaller towards the end so that all end together."""
    if not so_far.games or not is_compiled(job):
        return 1
    cost = so_far.moves / so_far.games * (_READABLE_MOVE if job.keeps_records else 1)
    return max(1, min(int(pool.part_moves / cost), games_left // pool.workers, 100 * so_far.games))


def save_failed_game(outcome: Outcome, folder: Path | None) -> Path:
    """Save the game in which a bot failed, in a new temporary folder unless one is given."""
    assert outcome.failure
    folder = folder or Path(tempfile.mkdtemp(prefix="eights-"))
    path = folder / f"failed-{_file_name(outcome.job, outcome.tally.games + 1)}"
    _write(path, outcome.failure.record)
    return path


def _save(job: Job, records: list[str], folder: Path, saved: int) -> None:
    for number, record in enumerate(records, saved + 1):
        _write(folder / _file_name(job, number), record)


def _file_name(job: Job, number: int) -> str:
    return f"{'round' if job.single_rounds else 'game'}-{number:0{len(str(job.games))}}.json"


def _write(path: Path, record: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(record, encoding="utf-8")
    except OSError as error:
        folder = printable(str(path.parent))
        problem = Message("simulation.not_saved", folder=folder, reason=error.strerror)
        raise EightsError(problem) from None
