"""What a wound calls for, at once and in each round: Resilience rolls, and bleeding to death."""

from msgspec.structs import replace

from tracker.games.mrq import wounds
from tracker.games.mrq.checks import SUCCESSES, skill_roll
from tracker.games.mrq.stats import Options, Wound
from tracker.games.mrq.wounds import Character
from tracker.rules.effective import effective
from tracker.rules.locations import Location, find_location
from tracker.rules.makeup import GameTerms
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.words import counted

Wounded = list[tuple[Location, Wound]]


def _resists(game: GameTerms, character: Character, purpose: str, referee: Referee) -> bool:
    view = effective(game, character)
    modifiers = RollModifiers("resilience", view, referee).own("checks", "Resilience")
    return skill_roll(f"Resilience to stay {purpose}", view.stats.resilience, modifiers)[0] in SUCCESSES


def _endure(game: GameTerms, character: Character, wounded: Wounded, referee: Referee) -> Character:
    """One roll of each kind serves all its wounds."""
    if any(wounds.is_mortal(*each) for each in wounded):
        if not _resists(game, character, "alive", referee):
            referee.announce("{} dies of its wounds", character)
            return replace(character, dead=True)
        referee.announce("{} stays alive", character)
    if any(wounds.threatens(*each) for each in wounded) and not wounds.is_down(character):
        if not _resists(game, character, "conscious", referee):
            referee.announce("{} falls unconscious", character)
            return replace(character, state=replace(character.state, unconscious=True))
        referee.announce("{} stays conscious", character)
    return character


def _record(before: Character, after: Character, options: Options) -> tuple[Character, Wounded]:
    """With the wounds that the damage made, worsened or opened again."""
    fresh: Wounded = []
    for place in after.locations:
        was = find_location(before.locations, place.name) if place.hp <= 0 else None
        if was and place.hp < was.hp:
            wound = None
            if place.hp < 0:
                wound = wounds.worsened(before, after, place, rolled=options.major_wounds == "rolled")
                if wound != wounds.wound_at(before, was):
                    fresh.append((place, wound))
            after = wounds.with_wound(after, place, wound)
    return after, fresh


def after_damage(game: GameTerms, before: Character, after: Character, referee: Referee) -> Character:
    if all([place.hp > 0 for place in after.locations]):  # noqa: C419 - a generator is slower, on a hot path
        return after
    after, fresh = _record(before, after, referee.options)
    for place in after.locations:
        was = find_location(before.locations, place.name) if place.hp <= 0 else None
        if (
            was
            and place.hp < was.hp
            and (grade := wounds.grade_of(after, place)) != wounds.grade_of(before, was)
        ):
            useless = ", which is useless" * wounds.is_useless(after, place)
            referee.announce("{} has a {} wound to the {}{}", after, grade, place.name, useless)
    for _, wound in fresh:
        if wound.rounds:
            referee.announce("{} is bleeding to death|, in {}", after, counted(wound.rounds, "round"))
    return _endure(game, after, fresh, referee) if fresh else after


def turn_starts(game: GameTerms, character: Character, referee: Referee) -> Character:
    wounded = wounds.open_wounds(character)
    return _endure(game, character, wounded, referee) if wounded and not character.dead else character


def turn_ends(character: Character, referee: Referee) -> Character:
    for place, wound in wounds.open_wounds(character):
        if wound.rounds and not character.dead:
            if wound.rounds == 1:
                referee.announce("{} bleeds to death", character)
                return replace(character, dead=True)
            character = wounds.with_wound(character, place, replace(wound, rounds=wound.rounds - 1))
    return character
