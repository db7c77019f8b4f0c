from pathlib import Path

import pytest

from eights import load
from eights.engine.game import rounds_of
from eights.server.workshop import lessons

LESSONS = [lesson for course in lessons.courses() for lesson in course["lessons"]]
RECORDS = Path(lessons.__file__).with_name("records")


def take(api, lesson, step, move=None):
    return api.post(f"lessons/{lesson}", json={"step": step, "move": move})


def test_every_record_is_a_lesson():
    assert {file.stem for file in RECORDS.iterdir()} == {lesson["id"] for lesson in LESSONS}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["id"])
def test_following_the_advice_plays_the_whole_of_an_ordinary_record(api, lesson):
    answer, moves = take(api, lesson["id"], 0).json(), 0
    for step in range(lesson["steps"]):
        assert answer["status"] == "playing"
        answer = take(api, lesson["id"], step, answer["hint"]["move"]).json()
        moves += len(answer["frames"])
    game = load(RECORDS / f"{lesson['id']}.json")
    assert answer["status"] == "done"
    assert moves == len(rounds_of(game)[0].history)
    assert answer["frames"][-1]["state"]["hand"] == list(game.view(0).hand)
    assert game.turn != 0, "A finished lesson must not invite another move."


def test_an_illegal_move_gets_the_engines_refusal(api):
    response = take(api, "aces", 1, "play 8D S")
    assert response.status_code == 422
    assert response.json()["detail"] == "An 8 cannot be played on an Ace."


def test_another_legal_move_is_played_out_and_the_lessons_move_is_named(api):
    answer = take(api, "last-turn", 0, "play 9H").json()
    assert (answer["status"], answer["frames"][0]["state"]["top"]) == ("strayed", "9H")
    assert 'play the 9 of hearts and call "last turn"' in answer["advice"]


@pytest.mark.parametrize("move", ["play 4D 4S", "play 4S 4D call"])
def test_another_way_to_the_same_end_counts(api, move):
    assert take(api, "last-turn", 1, move).json()["status"] == "done"


@pytest.mark.parametrize(("lesson", "step"), [("whist", 0), ("matching", 3)])
def test_an_unknown_lesson_or_step_is_not_found(api, lesson, step):
    assert take(api, lesson, step).status_code == 404
