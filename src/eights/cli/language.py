"""`--lang`, which every command takes."""

import inspect
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from eights.catalogue import ENGLISH, Message, languages, render, speaking
from eights.catalogue.locales import best_language, known_language
from eights.engine.errors import EightsError

LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="CODE",
        help=f"The language to speak: {', '.join(languages())}.",
        show_default="your locale's",
    ),
]
# In the order that gettext reads them.
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def in_language(command: Callable[..., None]) -> Callable[..., None]:
    """The command with `--lang`, and with its errors told in that language."""

    @wraps(command)
    def run(*, lang: str | None, **options: Any) -> None:
        with speaking(_chosen(lang, for_programs=options.get("as_json", False))):
            try:
                command(**options)
            except EightsError as error:
                sys.exit(render(error.message))

    signature = inspect.signature(command, eval_str=True)
    option = inspect.Parameter(
        "lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=LanguageOption
    )
    parameters = [*signature.parameters.values(), option]
    # Typer reads a command's options from these two.
    run.__dict__["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _chosen(asked: str | None, *, for_programs: bool) -> str:
    if asked is None:
        locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
        return ENGLISH if for_programs else best_language(locale.split(":"))
    language = known_language([asked])
    if language is None:
        sys.exit(str(Message("error.no_language", code=asked, known=languages())))
    return language
