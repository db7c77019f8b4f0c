"""Puzzles, solved line by line."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TextIO

from eights.analysis.puzzles.progress import Progress
from eights.analysis.puzzles.puzzle import Attempt, Puzzle
from eights.catalogue import render, tr
from eights.client.saves import data_folder
from eights.engine.errors import EightsError
from eights.engine.moves import MAX_MOVE_LENGTH, Move
from eights.engine.view import View
from eights.files import write_atomically
from eights.terminal.plain import position_lines
from eights.terminal.questions import Question, turn_question, understood, with_way_out
from eights.text.games import title
from eights.text.narration import narrate

_EVENTS_TOLD = 4


class Solver:
    def __init__(self, reader: TextIO, writer: TextIO) -> None:
        self._reader, self._writer = reader, writer
        self.progress = Progress()
        with suppress(OSError, ValueError, TypeError):
            self.progress = Progress(**json.loads(_file().read_bytes()))

    def solve(self, puzzle: Puzzle, number: int, *, is_daily: bool) -> None:
        """Ask until it is solved or given up. End of input, or quit, raises EOFError."""
        view = Attempt(puzzle).view
        self._say(
            "", f"{tr('puzzle.heading', number=number, level=puzzle.level)}: {title(view.rules)}"
        )
        for event in view.events[-_EVENTS_TOLD:]:
            self._say(narrate(event, view.rules, view.players, view.seat, spoken=True))
        self._say(tr(f"puzzle.{puzzle.kind}"))
        status = self._try(puzzle)
        self.progress = self.progress.after_first_try(is_solved=status == "solved")
        while status == "failed":
            self._say(tr(f"puzzle.failed_{puzzle.kind}"))
            status = self._try(puzzle)
        if status == "solved":
            self._say(tr("puzzle.solved"))
        self._say(*(render(message, spoken=True) for message in puzzle.explanation()))
        if is_daily and status == "solved":
            self.progress = self.progress.after_daily(date.today())
            self._say(tr("puzzle.streak", count=self.progress.days))
        # Without the file only the streak is lost.
        with suppress(OSError, EightsError):
            data_folder().mkdir(parents=True, exist_ok=True)
            write_atomically(_file(), json.dumps(self.progress._asdict()))

    def _try(self, puzzle: Puzzle) -> str:
        attempt = Attempt(puzzle)
        while attempt.status == "playing" and (move := self._ask(attempt.view)):
            attempt.move(move)
        return attempt.status

    def _ask(self, view: View) -> Move | None:
        self._say(*position_lines(view))
        question = turn_question(view, tr("terminal.your_move"))
        step: Move | Question | None = with_way_out(question, tr("puzzle.give_up"))
        while isinstance(step, Question):
            self._say(*step.lines, step.prompt)
            typed = self._reader.readline(MAX_MOVE_LENGTH + 1)
            if not typed or typed.strip().lower() == "quit":
                raise EOFError
            try:
                step = understood(typed, step)
            except EightsError as error:
                self._say(render(error.message))
        return step

    def _say(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._writer, flush=True)


def _file() -> Path:
    return data_folder() / "puzzles.json"
