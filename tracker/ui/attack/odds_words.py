"""The odds of an ability as a line to read at a glance, and as a table."""

from collections.abc import Callable, Mapping

from tracker.analysis.odds import Amounts, Odds, mean_of
from tracker.rules.attack import OUTCOMES
from tracker.rules.referee import Offer
from tracker.ui.bar_chart import percent

ByReaction = Mapping[Offer | None, Odds]
AMOUNTS: dict[str, Callable[[Odds], Amounts]] = {
    "damage": lambda odds: odds.damage,
    "healing": lambda odds: odds.healing,
    "temporary": lambda odds: odds.temporary,
}
_MOST_CHANCES, _MOST_IN_BRIEF = 5, 6


def in_brief(odds: Odds) -> str:
    """Such as “hit 45% · glance 20% · mean damage 6.2 · drops 3%”."""
    said = [f"{each} {percent(odds.outcomes[each])}" for each in ("hit", "glance") if odds.outcomes[each]]
    if not said and any(odds.outcomes[each] for each in OUTCOMES):
        said.append("hit 0%")
    if odds.critical:
        said.append(f"critical {percent(odds.critical)}")
    said += [f"mean {name} {float(mean_of(of(odds))):.1f}" for name, of in AMOUNTS.items() if any(of(odds))]
    if odds.drop:
        said.append(f"drops {percent(odds.drop)}")
    said += [each[0].lower() + each[1:] for each in _chances(odds)]
    return " · ".join(said[:_MOST_IN_BRIEF])


def table(found: ByReaction, charted: Offer | None) -> list[list[str]]:
    """A line for each reaction, and a column for whatever can happen."""
    everything = list(found.values())
    columns = {
        outcome.capitalize(): [percent(odds.outcomes[outcome]) for odds in everything]
        for outcome in OUTCOMES
        if any(odds.outcomes[outcome] for odds in everything)
    }
    if any(odds.critical for odds in everything):
        columns["Critical"] = [percent(odds.critical) for odds in everything]
    amounts = [name for name, of in AMOUNTS.items() if any(any(of(odds)) for odds in everything)]
    for name in amounts:
        title = "Mean" if amounts == ["damage"] else f"Mean {name}"
        columns[title] = [f"{float(mean_of(AMOUNTS[name](odds))):.1f}" for odds in everything]
    if "damage" in amounts or any(odds.drop for odds in everything):
        columns["Drops"] = [percent(odds.drop) for odds in everything]
    names = [f"{'▶ ' * (offer is charted)}{offer.title[:16]}" if offer else "" for offer in found]
    return [["", *columns], *map(list, zip(names, *columns.values(), strict=True))] if columns else []


def _chances(odds: Odds) -> list[str]:
    found = [f"Saves with {skill[:30]} {percent(chance)}" for skill, chance in odds.saves.items()]
    for effect, chance in odds.effects.items():
        name = f"persistent {effect.persistent} {effect.name}" if effect.persistent else str(effect)
        found.append(f"Gets {name[:30]} {percent(chance)}")
    return found


def chances(odds: Odds) -> str:
    """Of each save and effect, one a line."""
    found = _chances(odds)
    more = len(found) - _MOST_CHANCES
    return "\n".join(found[:_MOST_CHANCES] + [f"and {more} more"] * (more > 0))
