import base64
import json
import zlib
from random import Random

import pytest

from eights.engine.errors import EightsError
from eights.server.workshop import links

RULES = {"name": "Famille Ünal 🃏", "extends": "vandatta", "cards": {"QS": {"next_draws": 5}}}


def test_a_code_gives_back_its_document():
    assert json.loads(links.unpack(links.pack(RULES))) == RULES


def test_a_released_code_keeps_working():
    code = "eNqrVkqtKEnNSylWslIqS8xLSSwpSVTSUcoAMpWsTGsBr10Kgw"
    assert json.loads(links.unpack(code)) == {"extends": "vandatta", "hand": 5}


def test_no_cut_or_changed_code_opens_as_something_else():
    code = links.pack(RULES)
    cut = [code[:length] for length in range(len(code))]
    changed = [code[:at] + sign + code[at + 1 :] for at in range(len(code)) for sign in "A7_é"]
    refusals = 0
    for damaged in cut + changed:
        try:
            assert json.loads(links.unpack(damaged)) == RULES
        except EightsError as error:
            assert "damaged or cut short" in str(error)
            refusals += 1
    assert refusals > 0.95 * len(cut + changed)


def test_a_full_stop_picked_up_with_the_link_does_no_harm():
    assert json.loads(links.unpack(links.pack(RULES) + ").")) == RULES


def test_a_code_that_unpacks_to_megabytes_is_refused():
    code = base64.urlsafe_b64encode(zlib.compress(b" " * 10_000_000)).decode()
    with pytest.raises(EightsError):
        links.unpack(code)


@pytest.mark.parametrize("text", [" " * 1_000_000, Random(0).randbytes(20_000).hex()], ids=len)
def test_a_document_too_long_for_a_link_gets_no_code(text):
    assert links.pack({"text": text}) is None


@pytest.mark.parametrize(
    ("base", "local_only"), [("http://localhost:8000/", True), ("https://cards.test/play/", False)]
)
def test_a_link_says_if_it_works_on_this_machine_only(api, base, local_only):
    answer = api.get("address", params={"base": base}).json()
    assert answer == {"base": base, "local_only": local_only}
