"""A combatant's abilities on the card: its own with their figures, and those that everyone has as chips."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor

from tracker.model.encounter import Encounter
from tracker.model.figures import AbilityFigures, figures_of, hindrance
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of
from tracker.ui import theme, wording
from tracker.ui.card import phrases
from tracker.ui.card.actions import CardActions
from tracker.ui.card.layout import Chip, Click, Layout, Words

NUMBER_KEYS = "123456789"
_WORDY, _OPENING = 1500, 110
"""In characters. Where its abilities together are wordy, as a book's spells are, only their openings show."""


def _shared_causes(lines: list[AbilityFigures]) -> list[str]:
    """Those of every attack, such as a side's bonus, which are said once and not under each."""
    attacks = [each.causes for each in lines if each.chance]
    if len(attacks) < 2:
        return []
    return [cause for cause in attacks[0] if all(cause in causes for causes in attacks)]


class AbilityLines:
    def __init__(
        self, page: Layout, encounter: Encounter, user: Combatant, actions: CardActions, *, has_keys: bool
    ) -> None:
        """`has_keys` if the number keys are this one's."""
        self._page, self._encounter, self._user, self._actions = page, encounter, user, actions
        self._keys = NUMBER_KEYS if has_keys else ""

    def _click(self, ability: Ability, place: int, tip: str) -> Click:
        key = self._keys[place : place + 1]
        name = f"Use {ability}" if self._keys else f"{self._user}: use {ability}"
        tip = f"{tip}\nClick{f', or press {key},' * bool(key)} to use it."
        return Click(name, tip, partial(self._actions.ability_chosen.emit, self._user, ability))

    def own(self, target: Combatant | None = None, *, brief: bool = False) -> None:
        lines = []
        for ability in self._user.abilities:
            allies = target is not None and target.side == self._user.side
            fits = ability.targets != "self" and (allies or not ability.is_friendly)
            lines.append(figures_of(self._encounter, self._user, ability, target if fits else None))
        shared = _shared_causes(lines)
        is_wordy = sum(len(phrases.beyond_figures(each)) for each in self._user.abilities) > _WORDY
        for place, figures in enumerate(lines):
            does = wording.capitalised(phrases.beyond_figures(figures.ability))
            opening = phrases.cut_short(" ".join(does.split()), _OPENING) if is_wordy else does
            self._line(figures, place, "" if brief else opening, shared)
        if shared:
            self._page.paragraph(Words(f"Each attack: {'; '.join(shared)}.", "small", "accent"))

    def _line(self, figures: AbilityFigures, place: int, beneath: str, shared: list[str]) -> None:
        page, ability, top = self._page, figures.ability, self._page.y
        height, ink = page.fonts.height["bold"] + 3, "muted" if figures.hindrance else "ink"
        indent = height + 2 if self._keys else 0
        if key := self._keys[place : place + 1]:
            page.boxes.append(
                (QRect(page.left, top + 2, height - 3, height - 3), QColor(theme.colours().selected))
            )
            digit = Words(key, "small bold", ink)
            page.put(digit, page.left + (height - 2 - page.measure(digit)) // 2, height)
        name = Words(ability.name, "bold", ink)
        price = ", ".join(filter(None, (figures.time, figures.cost, figures.uses)))
        amount = f"heals {figures.amount}" if ability.heals and figures.amount else figures.amount
        shown = [Words(figures.chance, ink=ink), Words(amount, "bold", ink), Words(price, "small", "muted")]
        self._with_figures(name, shown, indent, height)
        does, causes = phrases.beyond_figures(ability), "; ".join(figures.causes)
        own = "; ".join(each for each in figures.causes if not (figures.chance and each in shared))
        page.paragraph(
            Words(figures.hindrance and f"{figures.hindrance}.", "small bold", "alarm"),
            Words(own and f"{wording.capitalised(own)}.", "small", "accent"),
            *phrases.marked(beneath, "muted", ability),
            indent=indent,
        )
        page.y += 2
        facts = ", ".join(each.text for each in shown if each.text)
        tip = "\n".join(filter(None, (f"{ability}: {facts}".rstrip(": "), figures.hindrance, causes, does)))
        box = QRect(page.left - 4, top, page.right - page.left + 8, page.y - top)
        page.clicks.append((box, self._click(ability, place, tip)))

    def _with_figures(self, name: Words, figures: list[Words], indent: int, height: int) -> None:
        """In columns where they fit; if not, close together; and failing that, beneath the name."""
        page, gap = self._page, height // 2
        *rolled, price = figures
        end = page.right - page.measure(price)
        for columns in ((0.37, 0.56), (0, 0)):
            x, starts = page.left + indent + page.measure(name) + gap, []
            for words, share in zip(rolled, columns, strict=True):
                starts.append(max(x, round(page.width * share)))
                x = starts[-1] + page.measure(words) + gap if words.text else x
            if x <= end:
                for words, start in zip((name, *figures), (page.left + indent, *starts, end), strict=True):
                    page.put(words, start, height)
                page.y += height
                return
        beside = page.left + indent + page.measure(name) + gap <= end
        page.put(name, page.left + indent, height)
        if beside:
            page.put(price, end, height)
        page.y += height
        page.paragraph(*(rolled if beside else figures), indent=indent)

    def common(self) -> None:
        encounter, user, chips = self._encounter, self._user, []
        for place, ability in enumerate(abilities_of(encounter.game, user)):
            if place < len(user.abilities):
                continue
            why, key = hindrance(encounter, user, ability), self._keys[place : place + 1]
            does = phrases.what_it_does(encounter.game, ability)
            words = [Words(key, "small bold", "muted")] * bool(key)
            words += [Words(f"({ability})", "small", "muted") if why else Words(ability.name, "small")]
            tip = "\n".join(filter(None, (f"{ability}: {does}", why)))
            chips.append(Chip(tuple(words), self._click(ability, place, tip), boxed=True))
        self._page.flow(chips)
