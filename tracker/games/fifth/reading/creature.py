"""From a printed stat block to a creature that runs."""

import re
from collections import Counter

from msgspec.structs import replace

from tracker.dice.notation import DiceError
from tracker.errors import Refusal
from tracker.games.fifth.attack import Legendary, Weapon
from tracker.games.fifth.reading import entries, spellcasting, traits
from tracker.games.fifth.reading.entries import Made
from tracker.games.fifth.reading.multiattack import Actions
from tracker.games.fifth.reading.printed import Entry, Printed
from tracker.games.fifth.reading.scores import Scores
from tracker.games.fifth.reading.wording import as_name
from tracker.games.fifth.stats import State
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.formats import BY_HAND, Found, LookUp
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import MAX_NOTES

MOST_ENTRIES = 200
_USUAL_LEGENDARY_ACTIONS = 3


def creature(printed: Printed, look_up: LookUp = lambda _: ()) -> Found:
    if len(printed.entries) > MOST_ENTRIES:
        raise Refusal(f"a stat block has at most {MOST_ENTRIES} traits and actions")
    scores, made, notices = Scores(printed), _made_of(printed, look_up), list[str]()
    if any(isinstance(each, Legendary) for each in made.abilities):
        stated = re.search(r"(?i)(?:take|uses:?) (\d{1,2})\b", printed.legendary_intro[:500])
        made.stats["legendary_actions"] = int(stated[1]) if stated else _USUAL_LEGENDARY_ACTIONS
        notices += [f"It is given the usual {_USUAL_LEGENDARY_ACTIONS} legendary actions."] * (not stated)
    notices += ["It has no hitpoints, so fill them in."] * (not scores.hitpoints)
    notices += ["It has no Armour Class, so it is given 10."] * ("armor_class" not in scores.fields)
    unplaced = [*scores.unread, *printed.strays]
    notes = [*scores.remarks, *printed.remarks, *(BY_HAND + each for each in unplaced)]
    stats = scores.stats(**made.stats)
    combatant: Combatant = Combatant(
        name=as_name(printed.name, "Unnamed"),
        side="party" if printed.is_player else "foes",
        hp=scores.hitpoints,
        max_hp=scores.hitpoints,
        stats=stats,
        state=State(),
        abilities=_finished(made),
        options=tuple(made.options),
        traits=tuple(made.traits),
        resources=tuple(made.resources),
        notes="\n".join(notes)[:MAX_NOTES],
    )
    tags = tuple(filter(None, [stats.creature_type, "legendary" * bool(stats.legendary_actions)]))
    return Found(combatant, printed.source, (*unplaced, *made.unread), tuple(notices), scores.hit_dice, tags)


def _made_of(printed: Printed, look_up: LookUp) -> Made:
    """Plain actions are read first, as the other entries may name them."""
    made, later = Made(), []
    places: dict[int, int] = {}

    def read(place: int, entry: Entry, actions: Actions | None) -> None:
        known = len(made.abilities)
        try:
            _add(made, entry, actions, printed, look_up)
        except DiceError as error:
            name = entries.heading(entry.name).name
            made.traits.append(Effect(name=name, description=(BY_HAND + entry.text)[:MAX_NOTES]))
            made.leave(name, f"{error}.")
        places.update((id(each), place) for each in made.abilities[known:])

    for place, entry in enumerate(printed.entries):
        is_plain = entry.section == "action" and entry.name[:11].casefold() != "multiattack"
        if is_plain and not spellcasting.is_spellcasting(entry):
            read(place, entry, None)
        else:
            later.append((place, entry))
    actions = Actions(list(made.abilities))
    for place, entry in later:
        read(place + MOST_ENTRIES * (entry.section == "trait"), entry, actions)
    made.abilities.sort(key=lambda each: places[id(each)])
    return made


def _add(made: Made, entry: Entry, actions: Actions | None, printed: Printed, look_up: LookUp) -> None:
    if actions is None:
        entries.add_action(made, entry)
    elif spellcasting.is_spellcasting(entry):
        spellcasting.add_spells(made, entry, printed.scores, look_up)
    elif entry.section == "trait":
        traits.add_trait(made, entry, actions)
    elif entry.section == "reaction" and traits.add_trait(made, entry, actions, known_only=True):
        return
    elif entry.section == "lair":
        entries.add_action(made, entry._replace(name=f"Lair: {entry.name}"))
    elif entries.is_an_attack(entry) or not entries.add_routines(made, entry, actions):
        entries.add_action(made, entry)


def _finished(made: Made) -> tuple[Ability, ...]:
    """No two have one name. A legendary action gives way, so that it can use its namesake."""
    uses = Counter(each.name.casefold() for each in made.abilities if not isinstance(each, Legendary))
    seen: Counter[str] = Counter()
    finished = []
    for ability in made.abilities:
        if isinstance(ability, Legendary) and uses[ability.name.casefold()]:
            ability = replace(ability, name=f"{ability.name} (legendary)")
        seen[ability.name.casefold()] += 1
        if (count := seen[ability.name.casefold()]) > 1:
            ability = replace(ability, name=f"{ability.name} {count}")
        finished.append(
            replace(ability, magical=True)
            if made.magical_weapons and isinstance(ability, Weapon)
            else ability
        )
    return tuple(finished)
