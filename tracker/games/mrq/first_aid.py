"""First Aid, once its roll has succeeded or the GM imposes it."""

from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.games.mrq import wounds
from tracker.games.mrq.stats import Wound
from tracker.games.mrq.wounds import Character
from tracker.rules import hitpoints
from tracker.rules.locations import Location, location_named
from tracker.rules.referee import Offer, Referee

BANDAGED = "Bandaged"
_MINOR = parse_dice("1d3")


def _urgency(patient: Character, place: Location) -> tuple[bool, bool, bool, float]:
    wound = wounds.wound_at(patient, place)
    return (
        not (wound and wound.aided and place.hp < -place.max_hp),
        bool(wound and wound.major and not wound.aided),
        bool(wound and place.vital),
        -place.hp / place.max_hp,
    )


def _choose_place(patient: Character, referee: Referee) -> Location:
    hurt = [place for place in patient.locations if place.hp < place.max_hp]
    hurt.sort(key=lambda place: _urgency(patient, place), reverse=True)
    offers = [Offer(place.name, place.name) for place in hurt]
    usual = Offer("", f"The most urgent: {hurt[0].name}")
    chosen = referee.choose("aim", "Location", [usual, *offers], usual).key
    return location_named(patient.locations, chosen) if chosen else hurt[0]


def staunched(patient: Character, place: Location) -> Character:
    wound = wounds.wound_at(patient, place) or Wound(place.name)
    return wounds.with_wound(patient, place, replace(wound, aided=True, rounds=None))


def bandage(patient: Character, referee: Referee) -> Character:
    if patient.dead or patient.hp >= patient.max_hp:
        return patient
    place = _choose_place(patient, referee) if patient.locations else None
    name = place.name if place else ""
    if place and place.hp < -place.max_hp:
        after = staunched(patient, place)
        if after != patient:
            referee.announce("{}'s {} stops bleeding", patient, name)
        return wounds.recovered(after)
    if place and place.hp < 0:
        amount = -place.hp
    else:
        roll = referee.roll("healing", "First Aid", _MINOR, patient)
        referee.note("First Aid: {}.", roll)
        amount = max(0, roll.total)
    after = hitpoints.healed(patient, amount, name)
    referee.annotate(target=patient.id, healing=after.hp - patient.hp)
    referee.announce("First Aid helps {}|: {}", patient, hitpoints.change(patient, after, name))
    return wounds.recovered(wounds.with_wound(after, place, None) if place else after)
