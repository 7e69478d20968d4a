"""Quest of Destiny's armour classes and named defences."""

from tracker.games.qod.stats import Options, Stats
from tracker.rules.ability import is_called
from tracker.rules.defenses import Defense, defense_score
from tracker.rules.effective import Effective
from tracker.words import look_up


def of(view: Effective[Stats], options: Options) -> tuple[Defense, ...]:
    """What an attack must reach, so the Tide is counted. It moves a whole side, so it is no `change`."""
    now, own = view.stats, view.combatant.stats
    borne = [each for each in view.on("defenses") if each.amount and is_called(each.modifier.using, ())]
    tide = options.tide if view.combatant.side == options.tide_side else 0
    raised = tide + sum(each.amount for each in borne)

    glance, hit = now.glance_ac + raised, max(now.glance_ac, now.hit_ac) + raised
    usual = own.glance_ac + max(own.glance_ac, own.hit_ac) + 2 * tide
    armor_class = defense_score("AC", "AC", glance + hit, usual, [*view.changes_to("AC"), *borne])
    found = [armor_class._replace(figure=f"{glance}/{hit}")]
    for name, score in now.defenses.items():
        usual = (look_up(own.defenses, name) or 0) + tide
        found.append(defense_score(name, name[:3], score + raised, usual, [*view.changes_to(name), *borne]))
    if tide:
        return tuple(each._replace(reasons=(*each.reasons, f"{tide:+} (Tide of Battle)")) for each in found)
    return tuple(found)
