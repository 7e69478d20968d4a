"""What stands between an Ettes Eternal combatant and a blow: its armour, and its reactions."""

from tracker.games.ettes import reactions
from tracker.games.ettes.stats import SHIELD_ARMOR, Stats
from tracker.rules.defenses import Defense, defense_roll, defense_score
from tracker.rules.effective import Effective

_SHORT = {"dodge": "Dge", "parry": "Par", "block": "Blk"}


def armor(target: Effective[Stats]) -> int:
    worn = target.stats.armor + SHIELD_ARMOR[target.stats.shield_size]
    return max(worn, min(0, target.combatant.stats.armor))


def of(view: Effective[Stats]) -> tuple[Defense, ...]:
    own, size = view.combatant.stats, view.stats.shield_size
    usual = own.armor + SHIELD_ARMOR[own.shield_size]
    worn = defense_score("Armour", "Arm", armor(view), usual, view.changes_to("Armour"))
    if SHIELD_ARMOR[size]:
        worn = worn._replace(reasons=(f"{SHIELD_ARMOR[size]:+} ({size} shield)", *worn.reasons))
    found = [worn]
    for now, before in zip(reactions.guards(view.stats), reactions.guards(own), strict=False):
        skill, scores = reactions.skill_name(now, view.stats), (now.skill or 0, before.skill or 0)
        found.append(defense_roll(view, now.title, _SHORT[now.key], *scores, skill, (now.key,)))
    return tuple(found)
