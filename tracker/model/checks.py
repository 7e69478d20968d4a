"""Checks and saves outside an ability, free rolls, and notes."""

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model import effects, groups
from tracker.model.draft import Draft
from tracker.model.harm import THE_GM
from tracker.rules import points, resolution
from tracker.rules.checks import Check
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective, ending_save
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect, find_effect
from tracker.schema.fields import MAX_NOTES
from tracker.schema.plain import from_plain


def make_check(draft: Draft, who: int, check: Check) -> None:
    """One that the GM calls for."""
    combatant = draft[who]
    result = resolution.make_check(
        draft.game, effective(draft.game, combatant), check, "check", draft.referee
    )
    pays = any(points.find(draft.game, combatant, each.points) for each in check.price)
    if pays and (who == draft.active or groups.is_acting(draft, combatant)):
        for lacking in points.shortfalls(draft.game, combatant, check.price):
            draft.referee.note("It had too few {}; the GM went ahead.", lacking)
        combatant = draft.put(points.pay(draft.game, combatant, check.price))
    if check.segments and not pays and draft.order.timeline and combatant.due and not combatant.group:
        draft.referee.note("It takes {} segments.", check.segments)
        if who == draft.active and not draft.power:
            draft.put(draft.order.having_taken(combatant, segments=check.segments))
        else:
            draft.put(replace(combatant, due=draft.order.postponed(combatant.due, check.segments)))
    template = "{} rolls {}: {}" if combatant.side == "party" else "|{} rolls {}: {}"
    draft.referee.announce(template, combatant, check.label, result.in_words)
    if check.is_save and (effect := find_effect(combatant.effects, check.ends)):
        if result.success:
            effects.remove(draft, who, effect)
        else:
            effects.update(draft, who, replace(effect, save_tried=True))


def saves_to_end(game: Game, combatant: Combatant) -> list[tuple[Effect, Check]]:
    """Each effect that a save would end, with that save. Persistent damage comes first."""
    view = effective(game, combatant)
    return [
        (effect, _save_to_end(game, view, skill, effect))
        for effect in sorted(combatant.effects, key=lambda each: not each.persistent)
        if (skill := ending_save(game, effect))
    ]


def _save_to_end(game: Game, view: Effective, skill: str, effect: Effect) -> Check:
    check = resolution.save_for(game, view, skill, target=effect.save_target)
    if effect.save_dice:
        check = check.rolled_with(effect.save_dice)
    return replace(check, ends=effect.name, against=(effect.name,), is_first=not effect.save_tried)


def shake_off(draft: Draft, who: int) -> None:
    """The free saves at the end of a turn."""
    game, referee = draft.game, draft.referee
    for effect, check in saves_to_end(game, draft[who]) if game.check_type.retry_is_free else ():
        bearer = draft[who]
        success = resolution.make_check(game, effective(game, bearer), check, "clear", referee).success
        if success:
            effects.take_off(draft, who, effect)
        template = "{} shakes off {}" if success else "{} fails to shake off {}"
        referee.announce("|" * effect.secret + template, bearer, effect.name)


def roll_dice(draft: Draft, dice: Dice) -> None:
    draft.referee.announce("|Rolled {}", draft.referee.roll("free", "Roll", dice, THE_GM))


def write_note(draft: Draft, text: str) -> None:
    if not 0 < len(text.strip()) <= MAX_NOTES:
        raise Refusal(f"A note has 1 to {MAX_NOTES:,} characters.")
    draft.referee.annotate(kind="note")
    draft.referee.announce("|{}", from_plain(text.strip(), str))
