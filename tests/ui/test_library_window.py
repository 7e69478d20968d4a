"""Abilities, effects and options in the library, at the window."""

from msgspec.structs import replace

from tests.storage.test_library_features import ZAP, ZEAL, ZING, own
from tests.table import abc
from tests.ui.gm import settle


def keep(gm, *features):
    for each in features:
        gm.session.keep(each)
    settle()


def test_keeping_says_so_and_asks_only_about_a_namesake_that_differs(gm):
    said = []
    gm.sit_at(abc("ettes")).session.said.connect(lambda text, _: said.append(text))
    keep(gm, ZAP, ZEAL, ZING, replace(ZEAL, source=2))
    assert said == [
        *(f"Added {name} to the library." for name in ("Zap", "Zeal", "Zing")),
        "The library has Zeal already.",
    ]
    keep(gm, replace(ZEAL, rounds=5))
    gm.click("Keep both")
    assert own(gm.session.library) == [ZAP, ZEAL, replace(ZEAL, name="Zeal (2)", rounds=5), ZING]
