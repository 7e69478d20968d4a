"""The line that uses an ability: `maren uses sword on ogre, goblin 2 with power strike, attack=60`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import cautions, interpreter, plans
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.plans import Plan, Spot
from tracker.notation.abbreviations import Ambiguous, in_full, one_of, split_subject, without_count
from tracker.notation.shorthand.parsed import LibraryLookup, ParsedCommand, names_of
from tracker.notation.shorthand.typed_rolls import TypedRolls
from tracker.notation.shorthand.with_clause import read_with, split_at_commas
from tracker.rules.ability import Ability
from tracker.rules.attack import RIPOSTE, Attack
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of
from tracker.rules.referee import REACTION, Unanswered
from tracker.rules.resolution import Overrule
from tracker.rules.vocabulary import Use
from tracker.words import listed

_MOST_READINGS = 8
"""Of one line, as names may hold “on” and “with”."""


def own_abilities(encounter: Encounter, user: Combatant) -> dict[str, Ability]:
    """By the name to type, with whatever it has waiting first."""
    waiting = [each for each in plans.due_now(encounter) if each.who == user.id]
    found = {str(each.why): each.ability for each in waiting if each.why == RIPOSTE}
    return found | _by_name([*(each.ability for each in waiting), *abilities_of(encounter.game, user)])


def _by_name(abilities: Sequence[Ability]) -> dict[str, Ability]:
    found: dict[str, Ability] = {}
    for each in abilities:
        found.setdefault(each.name, each)
    return found


def _named_in_full(typed: str, abilities: dict[str, Ability]) -> Ability | None:
    names = in_full(typed, abilities) or [name for name in abilities if in_full(typed, [without_count(name)])]
    return abilities[names[0]] if names else None


def _places_of(words: Sequence[str], *keywords: str) -> list[int]:
    """Where one of the keywords stands, and the end."""
    found = [at for at, word in enumerate(words) if word.casefold() in keywords]
    return [*found[:_MOST_READINGS], len(words)]


def readings(
    encounter: Encounter, user: Combatant, words: Sequence[str], library: LibraryLookup
) -> Iterator[tuple[Ability, int]]:
    """The abilities that the first words may name, the likeliest first, and how many words each takes."""
    ends = [end for end in reversed(_places_of(words, "on", "with")) if end]
    own = own_abilities(encounter, user)
    common = {each.name for each in abilities_of(encounter.game, user)[len(user.abilities) :]}

    def sources() -> Iterator[tuple[dict[str, Ability], dict[str, Ability]]]:
        """Those to name in full, and those to abbreviate. What everyone has must not crowd out its own."""
        yield own, {name: each for name, each in own.items() if name not in common}
        kept = _by_name(library.abilities())
        yield kept, kept
        yield {}, own

    for by_name, by_start in sources():
        whole = [(found, end) for end in ends if (found := _named_in_full(" ".join(words[:end]), by_name))]
        yield from whole
        short = [] if whole else [(one_of(" ".join(words[:end]), by_start), end) for end in ends]
        yield from ((by_start[name], end) for name, end in short if name)
        if whole or any(name for name, _ in short):
            return


def uses_command(encounter: Encounter, user: Combatant, text: str, library: LibraryLookup) -> ParsedCommand:
    """`text` is what follows `uses`."""
    words, refusals = text.split(), []
    for ability, end in readings(encounter, user, words, library):
        rest = words[end:]
        for split in _places_of(rest, "with") if rest and rest[0].casefold() == "on" else [0]:
            try:
                plan = declare(encounter, user, ability, rest[:split])
            except Refusal as refusal:
                refusals.append((1, refusal))
                continue
            try:
                return _command(encounter, plan, rest[split:], rest[:split])
            except Refusal as refusal:
                refusals.append((0, refusal))
    if refusals:  # The reading that got furthest says best what is wrong.
        raise min(refusals, key=lambda each: each[0])[1]
    common = {each.name for each in abilities_of(encounter.game, user)[len(user.abilities) :]}
    own = [name for name in own_abilities(encounter, user) if name not in common]
    known = f"It has {listed(own[:12])}." if own else "It has no abilities."
    if typed := " ".join(words[: _places_of(words, "on", "with")[0]]):
        raise Refusal(f"Neither {user} nor the library has {quoted(typed)}. {known}")
    raise Refusal(f"What does {user} use? {known}")


def declare(encounter: Encounter, user: Combatant, ability: Ability, on_whom: Sequence[str]) -> Plan:
    """`on_whom` is empty, or begins with “on”."""
    text = " ".join(on_whom[1:])
    if ability.targets == "area" and text.casefold() == "nobody":
        if isinstance(ability, Attack):
            raise Refusal(f"{ability} has a roll of its own, so it needs a target.")
        return replace(plans.declare(encounter, user, ability), targets=())
    ids = [each.id for each in _targets(encounter, user, text)] if on_whom else []
    # Repeats go round the targets in turn, so there a name may come twice.
    only_repeats = not isinstance(ability, Attack) and all(isinstance(step, Use) for step in ability.steps)
    ids = ids if only_repeats else list(dict.fromkeys(ids))
    plan = plans.declare(encounter, user, ability, ids)
    if plan.waiting is None and isinstance(ability, Attack) and ability.ripostes and not ability.is_friendly:
        for waiting in plans.due_now(encounter):
            if waiting.who == user.id and waiting.why == "riposte":
                plan = replace(plans.plan_for_waiting(encounter, waiting), ability=ability)
                plan = replace(plan, targets=tuple(ids) or plan.targets)
    if plan.ability.targets == "self":
        return replace(plan, targets=(user.id,))
    if not plan.targets and (ability.targets != "area" or isinstance(ability, Attack)):
        raise Refusal(f"There is nobody for {user} to use {ability} on.")
    return plan


def _targets(encounter: Encounter, user: Combatant, text: str) -> list[Combatant]:
    found = []
    for typed in split_at_commas(text, [each.name for each in encounter.combatants]):
        found += _named(encounter, user, typed)
    if not found:
        raise Refusal("On whom?")
    return found


def _named(encounter: Encounter, user: Combatant, typed: str) -> list[Combatant]:
    everyone = encounter.listed()
    if typed.casefold() in ("self", "itself") and not in_full(typed, (each.name for each in everyone)):
        return [user]
    if typed.endswith("*"):
        found, rest = split_subject(encounter, typed)
        found = [] if rest else found
    else:
        name = one_of(typed, (each.name for each in everyone))
        found = [each for each in everyone if each.name == name]
        if len(found) > 1:
            raise Ambiguous(typed, [each.name for each in found])
    if not found:
        raise Refusal(f"No combatant is called {quoted(typed)}.")
    return found


def _command(
    encounter: Encounter, plan: Plan, with_what: Sequence[str], on_whom: Sequence[str]
) -> ParsedCommand:
    if len(with_what) == 1:
        raise Refusal("With what? Name an option, or type a roll such as attack=60.")
    paid_for = plan.ticked
    plan, typed, said = read_with(encounter, plan, " ".join(with_what[1:]))
    user, ability, waiting = plan.user, plan.ability, plans.resolved_by(encounter, plan)
    casting = plans.begins_casting(encounter, plan)
    warnings = [*cautions.against(encounter, plan), *_against_defences(encounter, plan, typed)]
    if on_whom and ability.targets == "self" and _targets(encounter, user, " ".join(on_whom[1:])) != [user]:
        warnings.append(f"{ability} is for {user} alone.")
    if casting and (typed.rolls or typed.choices):
        warnings.append(f"{ability} is only begun now, so type its rolls when it comes due.")
    elif typed.rolls:
        _try_on_a_hit(encounter, plan, typed)
    if waiting and waiting.due:
        late = [
            name
            for (who, name), n in plan.ticked.items()
            if who == user.id and n > paid_for.get((who, name), 0)
        ]
        warnings += [f"{name} was not paid for when {ability} was begun." for name in late]
    verb = "begins" if casting else "ripostes with" if plan.riposte else "resolves" if waiting else "uses"
    whom = [encounter[who] for who in dict.fromkeys(plan.targets)]
    preview = f"{user} {verb} {ability}{'' if whom == [user] else ' on ' + (names_of(whom) or 'nobody')}"
    preview += f", with {', '.join(said)}" if said else ""
    label = "Attack" if isinstance(ability, Attack) and not ability.is_friendly else ability.name
    return ParsedCommand(label, preview, partial(typed.use, plan=plan), warnings, plan.waiting, True)


def _try_on_a_hit(encounter: Encounter, plan: Plan, typed: TypedRolls) -> None:
    """Whether impossible damage is refused must not hang on an attack that the tracker rolls."""
    if isinstance(plan.ability, Attack) and "attack" not in typed.rolls and set(typed.rolls) != {REACTION}:
        hits = replace(plan, overrules={Spot(who): Overrule("hit") for who in plan.targets})
        with suppress(Unanswered):
            perform(encounter, partial(typed.use, plan=hits), LoggingReferee(Random(0)))


def _against_defences(encounter: Encounter, plan: Plan, typed: TypedRolls) -> list[str]:
    """What speaks against the defences that the GM has chosen."""
    possible, chosen, found = typed.possible, typed.choices.get(REACTION, []), []
    for target, key in zip(
        possible.targets, chosen * len(possible.targets) if len(chosen) == 1 else chosen, strict=False
    ):
        if offer := possible.reactions[target.id].get(key):
            found += cautions.against_defense(encounter, plan, target, offer)
    return found


def letting_go_command(encounter: Encounter) -> ParsedCommand:
    if not (due := plans.due_now(encounter)):
        raise Refusal("No trigger, riposte or power is waiting.")
    waiting = due[0]
    preview = f"{encounter[waiting.who]} lets {RIPOSTE if waiting.why == 'riposte' else waiting.ability} go"
    return ParsedCommand("Let it go", preview, partial(interpreter.let_go, waiting=waiting), (), waiting.id)
