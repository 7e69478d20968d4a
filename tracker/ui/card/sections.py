"""What the card says of one combatant, from top to bottom."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor

from tracker.model import effects, groups
from tracker.model.encounter import Encounter
from tracker.model.figures import skills_of
from tracker.rules import hitpoints, points
from tracker.rules.ability import Option
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of
from tracker.rules.effective import effective
from tracker.rules.formats import BY_HAND
from tracker.rules.makeup import ending_save
from tracker.rules.vocabulary import Effect
from tracker.ui import portraits, theme, wording
from tracker.ui.card import phrases
from tracker.ui.card.abilities import AbilityLines
from tracker.ui.card.actions import CardActions
from tracker.ui.card.layout import Chip, Click, Layout, Words

_SPENDING = "Click to spend one; right-click to give one."
_MOST_BY_HAND = 12
"""Such lines of its notes come first, where long notes do not cut them off."""


def _figure(name: str, figure: object, change: int) -> tuple[Words, ...]:
    """One that effects have changed has an arrow."""
    mark = "▴" if change > 0 else "▾" if change else ""
    return Words(name), Words(f"{figure}{mark}", "bold", "accent" if change else "ink")


def _button(text: str, name: str, tip: str, act: Callable[[], object]) -> Chip:
    return Chip((Words(text, "small"),), Click(name, tip, act), boxed=True)


def _together(selected: Sequence[Combatant]) -> str:
    mobs = set(map(groups.mob_key, selected))
    return groups.title(selected) if len(mobs) == 1 and all(mobs) else f"the {len(selected)} selected"


class Sections:
    def __init__(
        self, page: Layout, encounter: Encounter, combatant: Combatant, actions: CardActions
    ) -> None:
        self._page, self._encounter, self._game = page, encounter, encounter.game
        self._it, self._actions = combatant, actions
        self._view = effective(self._game, combatant)

    def in_brief(self, target: Combatant, selected: Sequence[Combatant]) -> None:
        """For the one whose turn it is. It names the target's defences, which may be out of sight below."""
        page, it, top = self._page, self._it, self._page.y
        first_box, height = len(page.boxes), page.fonts.height["bold"] + 6
        page.y += 2
        whom = target.name if len(selected) == 1 else _together(selected)
        back = Click(
            f"Back to {it}", f"Select {it}, whose turn it is.", partial(self._actions.row_chosen.emit, it.id)
        )
        page.clicks.append((QRect(page.left - 4, page.y, page.right - page.left + 8, height), back))
        acting = groups.acting(self._encounter)
        x = page.put(
            Words(f"▶ {groups.title(acting) if len(acting) > 1 else it}", "bold"),
            page.left,
            height,
            page.width * 2 // 3,
        )
        page.put(Words(f"on {whom}" * (not target.schedule), ink="muted"), x, height)
        page.y += height
        aimed_at = target if len(selected) == 1 and not target.schedule else None
        if aimed_at:
            found = wording.defenses(self._encounter, target)
            figures = ", ".join(f"{each.name} {each.figure}" for each in found)
            page.paragraph(Words(figures and f"Against {figures}", "small"))
        self.points(named=True)
        lines = AbilityLines(page, self._encounter, it, self._actions, has_keys=True)
        lines.own(aimed_at, brief=True)
        lines.common()
        page.y += 4
        page.boxes.insert(
            first_box, (QRect(3, top, page.width - 6, page.y - top), theme.tinted(theme.colours().turn, 0.12))
        )
        page.y += 4

    def head(self, pixel_ratio: float) -> None:
        """Its portrait, name and health."""
        page, it, left = self._page, self._it, self._page.left
        title, bar = page.fonts.height["title"] + 4, page.fonts.height["plain"] + 4
        if picture := portraits.pixmap(it.portrait, title + bar, pixel_ratio):
            page.pictures.append((QPoint(left, page.y + 1), picture))
            choose = partial(self._actions.command_chosen.emit, "portrait")
            box = QRect(left, page.y + 1, title + bar, title + bar)
            page.clicks.append((box, Click("Portrait", "Click to choose another portrait.", choose)))
            page.left += title + bar + 8
        edit = _button(
            "Edit", "Edit", f"Open the editors for {it}.", partial(self._actions.command_chosen.emit, "edit")
        )
        end = page.chips_at_right([edit], title)
        x = page.put(
            Words(f"{'▶ ' * groups.is_acting(self._encounter, it)}{it}", "title"), page.left, title, end
        )
        kinds = phrases.what_it_is(it)
        while kinds and x + page.measure(Words(" · ".join(kinds), "small")) > end:
            del kinds[0]
        page.put(Words(" · ".join(kinds), "small", "muted"), x, title)
        page.y += title
        if it.schedule:
            page.paragraph(Words(f"It comes {it.schedule}.", "bold"))
            page.paragraph(Words(it.schedule.text))
        elif not it.max_hp:
            if self._game.needs_hitpoints or it.temp_hp:
                ink = "alarm" if self._game.needs_hitpoints else "ink"
                page.paragraph(Words(wording.hitpoints_in_words(self._game, it), "bold", ink))
        elif not it.locations:
            self._bar(bar)
        elif it.temp_hp:
            page.paragraph(*_figure("Temporary hitpoints", it.temp_hp, 0))
        if picture:
            page.y = max(page.y, page.pictures[-1][0].y() + title + bar + 2)
        page.left = left
        page.paragraph(Words(" · ".join(self._game.status(it)), "bold", "alarm"))

    def _bar(self, height: int) -> None:
        page, it, colours = self._page, self._it, theme.colours()
        bar = QRect(page.left, page.y, page.right - page.left, height)
        page.boxes.append((bar, theme.tinted(colours.line, 0.5)))
        if (share := hitpoints.health(it)) > 0:
            filled = QRect(bar.left(), bar.top(), max(3, round(bar.width() * min(share, 1))), height)
            page.boxes.append((filled, theme.tinted(QColor(colours.of_side(it.side)), 0.42)))
        x = page.put(Words("Hitpoints"), page.left + 6, height)
        page.put(Words(hitpoints.in_figures(it), "bold"), x, height)
        page.y += height + 3

    def points(self, *, named: bool = False) -> None:
        """Uses are shown beside whatever has them."""
        chips = []
        for each in wording.gauges(self._game, self._it):
            if not each.key.startswith(points.USES):
                click = Click(
                    f"{self._it}: {each.label}" if named else each.label,
                    f"{each.label}: {each.left} of {each.maximum}.\n{_SPENDING}",
                    partial(self._actions.adjust, each, -1),
                    partial(self._actions.adjust, each, 1),
                )
                left = Words(f"{each.left}/{each.maximum}", "bold", "ink" if each.left else "muted")
                chips.append(Chip((Words(each.short), left), click, boxed=True))
        self._page.flow(chips)

    def defenses(self) -> None:
        page, found = self._page, wording.defenses(self._encounter, self._it)
        if not self._game.scores_field:  # Those are the same as its skills, which follow.
            page.flow([Chip(_figure(each.name, each.figure, each.change)) for each in found])
        alike: dict[str, list[str]] = {}
        for each in found:
            alike.setdefault(", ".join(each.reasons), []).append(each.name)
        causes = [f"{', '.join(names)} {reasons}" for reasons, names in alike.items() if reasons]
        # Skills have their causes in their tooltips, or armour alone would fill several lines.
        known = tuple(f"{name} " for name in (*self._game.skills(self._view), *(each.name for each in found)))
        causes += [line for line in wording.changed_stats(self._game, self._it) if not line.startswith(known)]
        page.paragraph(Words(" · ".join(phrases.plain_stats(self._view.stats)), "small"))
        page.paragraph(Words("; ".join(self._game.protections(self._view)), "small"))
        page.paragraph(Words("; ".join(causes), "small", "accent" if self._it.effects else "muted"))

    def skills(self, selected: Sequence[Combatant]) -> None:
        """They are rolled for all who are selected with it, as any check is."""
        it, actions, chips = self._it, self._actions, []
        rollers = [each for each in selected if not each.schedule]
        rollers = rollers if len(rollers) > 1 else [it]
        for_all = f" for {_together(rollers)}" if len(rollers) > 1 else ""
        for name, score, figure, change, causes in skills_of(self._game, it):
            tip = "\n".join([f"{name} {figure}", *causes])
            click = Click(
                f"Roll {name}",
                f"{tip}\nClick to roll it{for_all}. Right-click to type a real die, or to add a modifier.",
                partial(actions.roll, rollers, name, score),
                partial(actions.roll_real_dice, rollers, name),
            )
            chips.append(Chip(_figure(name, figure, change), click))
        if chips:
            typed = Click("Real dice", "Type the roll of a check.", partial(actions.roll_real_dice, rollers))
            self._page.heading(
                "Stats" if self._game.scores_field else "Skills",
                Chip((Words("Real dice…", "small", "accent"),), typed),
            )
            self._page.flow(chips)

    def abilities(self, *, has_keys: bool) -> None:
        """Those that everyone has are shown once, for whoever has the number keys."""
        page, it = self._page, self._it
        if it.abilities or (has_keys and abilities_of(self._game, it)):
            page.heading("Abilities")
        lines = AbilityLines(page, self._encounter, it, self._actions, has_keys=has_keys)
        lines.own()
        if has_keys:
            lines.common()
        if not (it.abilities or it.schedule):
            page.paragraph(Words("It has no abilities of its own yet. Edit gives it some.", "small", "muted"))

    def effects(self) -> None:
        if self._it.effects:
            self._page.heading("Effects")
        for each in self._it.effects:
            self._effect(each)

    def _effect(self, effect: Effect) -> None:
        page, it, actions, title = self._page, self._it, self._actions, phrases.effect_title(effect)
        buttons = []
        if skill := ending_save(self._game, effect):
            save = partial(actions.save_against, it, effect)
            buttons.append(_button("Save…", f"Save against {title}", f"Roll {skill} to end it.", save))
        if price := effects.remedy(self._game, effect):
            pools = [(each, points.find(self._game, it, each.points)) for each in price]
            text = ", ".join(f"{each.amount} {pool.short if pool else each.points}" for each, pool in pools)
            pay = partial(actions.pay_off, it, effect)
            buttons.append(_button(f"Pay {text}"[:20], f"Pay to end {title}", f"End it for {text}.", pay))
        buttons.append(_button("End", f"End {title}", f"End {title} now.", partial(actions.end, it, effect)))
        name = Words(
            f"{title}{' (secret)' * effect.secret}", "bold", "turn" if effect.persistent else "accent"
        )
        height = page.fonts.height["bold"] + 3
        if page.measure(name) + sum(page.chip_width(each) + 4 for each in buttons) > page.right - page.left:
            page.paragraph(name)
            page.chips_at_right(buttons, height)
        else:
            page.put(name, page.left, height, page.chips_at_right(buttons, height))
        page.y += height
        page.paragraph(
            *phrases.marked(phrases.what_it_does(self._game, effect), of=effect),
            Words(wording.how_it_ends(self._encounter, it, effect), "small", "muted"),
        )
        page.y += 2

    def features(self) -> None:
        page, it = self._page, self._it
        if it.options or it.traits:
            page.heading("Traits" if not it.options else "Options and traits" if it.traits else "Options")
        features: tuple[Option | Effect, ...] = (*it.options, *it.traits)
        for each in features:
            uses = None if isinstance(each, Effect) else points.find(self._game, it, points.USES + each.name)
            left = f" ({uses.left} of {uses.maximum} left)" if uses else ""
            does = phrases.what_it_does(self._game, each)
            page.paragraph(Words(f"{each}{left}", "small bold"), *phrases.marked(does, of=each))

    def notes(self) -> None:
        if notes := self._it.notes.strip():
            self._page.heading("Notes")
            lines = notes.split("\n")
            for line in [each for each in lines if BY_HAND in each][:_MOST_BY_HAND]:
                self._page.paragraph(*phrases.marked(phrases.cut_short(line)))
                lines.remove(line)
            self._page.paragraph(Words(phrases.cut_short("\n".join(lines).strip()), "small"))
