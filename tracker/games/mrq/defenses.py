"""RuneQuest's dodge and parries, and the armour of one who has no hit locations."""

from tracker.games.mrq import weapons
from tracker.games.mrq.stats import Stats
from tracker.rules.defenses import Defense, defense_roll, defense_score
from tracker.rules.effective import Effective
from tracker.rules.locations import location_named


def armor(target: Effective[Stats], location: str = "") -> int:
    """What changes its Armour changes that of every location, but not to below 0."""
    own = target.combatant
    worn = location_named(own.locations, location).armor if location else own.stats.armor
    return max(worn + target.stats.armor - own.stats.armor, min(0, worn))


def of(view: Effective[Stats]) -> tuple[Defense, ...]:
    own = view.combatant
    found = [defense_roll(view, "Dodge", "Dge", view.stats.dodge, own.stats.dodge, "Dodge", ("Dodge",))]
    usual = {each.key: each for each in weapons.parries(Effective(view.game, own))}
    for place, each in enumerate(weapons.parries(view)):
        before, is_plain, points = usual.get(each.key, each), each.key == "parry", each.armor_points or 0
        if not (each.skill or points):
            continue  # Most beasts have none.
        scores, using = (each.skill or 0, before.skill or 0), ("Parry", each.title)
        parry = defense_roll(
            view, each.title, each.title.strip().rpartition(" ")[2][:6], *scores, "Parry" * is_plain, using
        )
        hardened = [f"AP {change}" for change in view.changes_to("Parry AP") if is_plain]
        found.append(
            parry._replace(
                figure=f"{parry.figure} AP {points}",
                column=f"parry {place}",
                change=parry.change or points - (before.armor_points or 0),
                reasons=(*parry.reasons, *hardened, *filter(None, [each.caution])),
            )
        )
    if not own.locations:
        found.append(defense_score("Armour", "Arm", armor(view), own.stats.armor, view.changes_to("Armour")))
    return tuple(found)
