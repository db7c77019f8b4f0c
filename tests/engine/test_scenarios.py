import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from eights.cli import app

SCENARIOS = sorted((Path(__file__).parents[1] / "scenarios").rglob("*.json"))


def comparable(key, value):
    if key == "error":
        return bool(value)
    if key == "hands":
        return [sorted(hand) for hand in value]
    return sorted(value) if key == "playable" else value


def test_the_scenarios_are_there():
    assert len(SCENARIOS) >= 161


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    expected = json.loads(path.read_text())["expect"]
    result = CliRunner().invoke(app, ["replay", str(path), "--json"])
    reported = json.loads(result.stdout)
    assert result.exit_code == ("error" in expected)
    assert {key: comparable(key, reported[key]) for key in expected} == {
        key: comparable(key, value) for key, value in expected.items()
    }
