"""The tokens and keys that this computer keeps, to come back to a seat or a profile."""

import json
from contextlib import suppress
from pathlib import Path

from eights.client.saves import data_folder
from eights.engine.errors import EightsError
from eights.files import write_atomically

_MOST_KEPT = 50


def kept_secret(file: str, label: str) -> str | None:
    return _kept(data_folder() / file).get(label)


def keep_secret(file: str, label: str, secret: str) -> None:
    path = data_folder() / file
    # Without the file only the way back is lost.
    with suppress(OSError, EightsError):
        data_folder().mkdir(parents=True, exist_ok=True)
        newest = list((_kept(path) | {label: secret}).items())[-_MOST_KEPT:]
        write_atomically(path, json.dumps(dict(newest)))
        path.chmod(0o600)


def _kept(path: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(path.read_bytes()))
    return {}
