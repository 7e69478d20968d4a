"""The palette, as it looks with each kind of colour blindness at its most severe."""

from itertools import combinations

import pytest
from coloraide import Color

from tracker.ui import theme
from tracker.ui.panels import chips

APART = 12
"""In CIEDE2000. About 2 can just be seen side by side; small marks across a row need far more."""
TEXT, SHAPE = 4.5, 3
"""WCAG's least contrasts, at level AA."""

pytestmark = [
    pytest.mark.parametrize("sight", ["usual", "protan", "deutan", "tritan"]),
    pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"]),
]


def seen(colour, sight):
    return Color(colour) if sight == "usual" else Color(colour).filter(sight).clip()


def over(paint, ground):
    return Color(ground).mix(paint.name(), paint.alphaF(), space="srgb")


def confused(named, sight):
    distances = {
        pair: seen(named[pair[0]], sight).delta_e(seen(named[pair[1]], sight), method="2000")
        for pair in combinations(named, 2)
    }
    return {pair: round(distance, 1) for pair, distance in distances.items() if distance < APART}


def faint(pairs, sight, least):
    contrasts = {
        name: seen(ink, sight).contrast(seen(ground, sight)) for name, (ink, ground) in pairs.items()
    }
    return {name: round(contrast, 2) for name, contrast in contrasts.items() if contrast < least}


def on(colours, inks, grounds):
    return {
        f"{ink} on {ground}": (getattr(colours, ink), getattr(colours, ground))
        for ink in inks
        for ground in grounds
    }


def test_the_sides_are_told_apart(colours, sight):
    sides = ("party", "foes", "neutral")
    assert confused({side: getattr(colours, side) for side in sides}, sight) == {}
    assert faint(on(colours, sides, ("base", "selected")), sight, SHAPE) == {}


def test_the_kinds_of_chip_are_told_apart_and_can_be_read(colours, sight):
    styles = {kind: chips.style(kind, colours) for kind in ("wound", "persistent", "condition", "table")}
    assert confused({kind: style.border.name() for kind, style in styles.items()}, sight) == {}
    for ground in (colours.base, colours.selected):
        words = {kind: (style.ink.name(), over(style.fill, ground)) for kind, style in styles.items()}
        assert faint(words, sight, TEXT) == {}


def test_text_can_be_read(colours, sight):
    pairs = on(colours, ("ink", "muted", "accent", "alarm", "turn"), ("window", "base", "selected"))
    pairs |= on(colours, ["ink"], ["raised"]) | on(colours, ["base"], ["accent"])
    for side in ("party", "foes", "neutral"):
        empty = over(theme.tinted(colours.line, 0.5), colours.selected)
        pairs[f"{side}'s hitpoints"] = (colours.ink, over(theme.health_fill(getattr(colours, side)), empty))
    assert faint(pairs, sight, TEXT) == {}
