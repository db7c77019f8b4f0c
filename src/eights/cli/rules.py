"""`eights rules`: list, explain and check rules."""

import json
import textwrap
from collections.abc import Callable
from typing import Annotated

import typer

from eights import presets
from eights.catalogue import tr
from eights.catalogue.plain import printable
from eights.cli.common import JsonOption, SetOption, chosen_rules, print_json
from eights.cli.language import in_language
from eights.engine.rules.warnings import idle_keys
from eights.files import load_rules_and_preset
from eights.text.games import summary, title
from eights.text.how_to_play import how_to_play
from eights.text.settings import json_schema

app = typer.Typer(help="List, explain and check rules.", no_args_is_help=True)


def list_presets(as_json: JsonOption = False) -> None:
    """List the built-in games."""
    games = {preset: summary(preset) for preset in presets.NAMES}
    if as_json:
        print_json(
            [
                {"preset": preset, "name": name, "country": country, "line": line}
                for preset, (name, country, line) in games.items()
            ]
        )
        return
    for preset, (name, country, line) in games.items():
        print(f"{preset:<22}{name} ({country})\n{'':<22}{line}")


def show(
    source: Annotated[str, typer.Argument(metavar="RULES", help="A preset or a rules file.")],
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explain how to play, or with --json print every setting."""
    rules = chosen_rules(source, assignments)
    if as_json:
        print_json(rules.to_dict(complete=True))
        return
    print(title(rules))
    for heading, sentences in how_to_play(rules):
        print(f"\n{heading}")
        for sentence in sentences:
            print(textwrap.fill(sentence, 79, initial_indent="  - ", subsequent_indent="    "))
    if offered := presets.switches(presets.find(source) or ""):
        print("\n" + tr("command.house_rules"))
        for name in offered:
            print(f"  --set {name:<14}{tr(f'switch.{name}')}")


def check(file: Annotated[str, typer.Argument(help="A rules file.")]) -> None:
    """Check a rules file, and say what is wrong with it."""
    rules, preset = load_rules_and_preset(file)
    for key, reason in idle_keys(rules, preset).items():
        print(tr("command.file_warning_key_reason", file=printable(file), key=key, reason=reason))
    print(tr("command.file_name_ready_play", file=printable(file), name=rules.name))


def schema() -> None:
    """Print the JSON Schema of a rules file, for editors."""
    print(json.dumps(json_schema(), indent=2))


COMMANDS: dict[str, Callable[..., None]] = {
    "list": list_presets,
    "show": show,
    "check": check,
    "schema": schema,
}
for name, command in COMMANDS.items():
    app.command(name)(in_language(command))
