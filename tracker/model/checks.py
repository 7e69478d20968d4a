"""Checks and saves outside an ability, free rolls, and notes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model import effects, groups
from tracker.model.draft import Draft
from tracker.model.harm import THE_GM
from tracker.rules import points, resolution
from tracker.rules.checks import Check, CheckResult
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective
from tracker.rules.game import Game
from tracker.rules.makeup import ending_save
from tracker.rules.vocabulary import Effect, find_effect
from tracker.schema.fields import MAX_NOTES
from tracker.schema.plain import from_plain
from tracker.words import listed, same_word

_MOST_NAMED = 8


def make_check(draft: Draft, who: int, check: Check) -> CheckResult:
    """One that the GM calls for."""
    combatant = draft[who]
    result = resolution.make_check(
        draft.game, effective(draft.game, combatant), check, "check", draft.referee
    )
    pays = any(points.find(draft.game, combatant, each.points) for each in check.price)
    if pays and (who == draft.active or groups.is_acting(draft, combatant)):
        for lacking in points.shortfalls(draft.game, combatant, check.price):
            draft.referee.note("It did not have enough {}; the GM went ahead.", lacking)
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
    return result


def check_each(draft: Draft, ids: Iterable[int], check: Check) -> str:
    """Each with its own score and die. Returns the results in one line, which is also logged."""
    own = {who: each for who in ids if (each := _own_check(draft.game, draft[who], check))}
    if not own:
        raise Refusal(f"None of them has {check.ends}.")
    results = [(draft[who], make_check(draft, who, each)) for who, each in own.items()]
    if not any(result.is_judged for _, result in results):
        line = f"{check.label}: {_some([f'{who} {result.in_words}' for who, result in results])}"
    else:
        failed = [who for who, result in results if not result.success]
        line = f"{check.label}: {len(results) - len(failed)} of {len(results)} succeed"
        if 0 < len(failed) < len(results):
            line += f". {_some(failed)} {'fails' if len(failed) == 1 else 'fail'}"
    draft.referee.announce("|{}", line)
    return line


def _some(items: Sequence[object]) -> str:
    more = [f"{len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
    return listed([*items[:_MOST_NAMED], *more])


def _own_check(game: Game, combatant: Combatant, check: Check) -> Check | None:
    """None if it is a save to end an effect that this one does not bear."""
    if not check.ends:
        score = resolution.save_for(game, effective(game, combatant), check.name).score
        return replace(check, score=score)
    for effect, save in saves_to_end(game, combatant):
        if same_word(effect.name, check.ends):
            target = check.target if save.target is None else save.target
            return replace(check, name=save.name, score=save.score, target=target, is_first=save.is_first)
    return None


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
        if not check.is_free:
            continue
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
