"""How the use of an ability is put in the log."""

from collections.abc import Sequence
from typing import Any

from tracker.model import harm
from tracker.model.run import Run
from tracker.rules.ability import Ability
from tracker.rules.attack import Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.resolution import Strike, Ticked
from tracker.rules.vocabulary import Heal
from tracker.words import listed

_OUTCOMES = {
    "hit": "{} hits {}",
    "glance": "{} glances {}",
    "avoided": "{}'s attack is stopped by {}",
    "miss": "{} misses {}",
}
_VERBS = {
    **{
        name: f"{name}s" for name in ("aid", "cure", "curse", "disarm", "grapple", "guard", "inspire", "mark")
    },
    **{name: f"{name}s" for name in ("protect", "shield", "shove", "taunt", "trip", "ward")},
    **{"bless": "blesses", "hex": "hexes", "rally": "rallies"},
}
_MOST_NAMED = 4


def announce_use(run: Run, ability: Ability, targets: Sequence[Combatant], remarks: object = "") -> None:
    """Such as “Maren blesses Tollo”. The players are not told what a foe's ability is called."""
    user, referee = run.user, run.draft.referee
    if not targets:
        referee.announce("|{}'s {} falls on nobody{}", user, ability, remarks)
        return
    others = [] if [each.id for each in targets] == [user.id] else list(targets)
    whom = listed(["{}"] * len(others)) if len(others) <= _MOST_NAMED else f"{len(others)} combatants"
    verb = ability.verb or (_VERBS.get(ability.name.casefold()) if others else None)
    template = "{} {}" if verb else "{} uses {}" if user.side == "party" else "|{} uses {}"
    if run.effect and run.effect.secret:
        template = "|" + template.removeprefix("|")
    if others:
        template += f" {whom}" if verb else f" on {whom}"
    named = others if len(others) <= _MOST_NAMED else []
    hidden = [each for each in others if each.hidden]
    referee.announce(template + "|{}", user, verb or ability.name, *named, remarks, *hidden[:1])


def in_brackets(*remarks: object) -> str:
    text = ", ".join(filter(None, map(str, remarks)))
    return f" ({text})" if text else ""


def _remarks(strike: Strike, ticked: Sequence[Ticked]) -> str:
    verdict, attack = strike.verdict, strike.bout.attack
    return in_brackets(
        "" if attack.is_friendly else attack.name,
        *ticked,
        "riposte" if strike.bout.riposte else "",
        "critical" if verdict.critical and verdict.outcome == "glance" else verdict.remark,
        "overruled by the GM" if strike.overruled else "",
    )


def _healing_says_it_all(strike: Strike, ticked: Sequence[Ticked]) -> bool:
    attack = strike.bout.attack
    plain = not (attack.verb or ticked or strike.overruled or strike.verdict.critical)
    return plain and bool(strike.amount) and attack.on_hit[:1] == (Heal(share=100),)


def apply(run: Run, strike: Strike, ticked: Sequence[Ticked]) -> None:
    """Log an attack, and deal its damage."""
    draft, bout, verdict = run.draft, strike.bout, strike.verdict
    if strike.amount is None or bout.attack.is_friendly:
        if draft.referee.listens:
            _announce_harmless(run, strike, ticked)
        return
    user, who, amount = run.user, strike.struck, strike.amount
    said: tuple[Any, ...] = ("",)
    if verdict.struck and not verdict.landed:
        _announce_harmless(run, strike, ticked)
        cause, said = (
            harm.Cause(bout.defender.combatant),
            ("The blow falls on {} for {}|", draft[who], amount),
        )
    else:
        cause = harm.Cause(user, bout.names, verdict.rank, False, bout.attacker, verdict.critical)
        if draft.referee.listens:
            headline = _headline(verdict) + (" for {}|{}" if verdict.landed else ", but deals {}|{}")
            said = (headline, user, draft[who], amount, _remarks(strike, ticked))
    harm.wound(draft, who, amount, strike.location, *said, cause=cause)


def _headline(verdict: Verdict) -> str:
    is_critical = verdict.critical and verdict.outcome == "hit"
    return "{} critically hits {}" if is_critical else _OUTCOMES[verdict.outcome]


def _announce_harmless(run: Run, strike: Strike, ticked: Sequence[Ticked]) -> None:
    """Of one that does its defender no damage."""
    verdict, attack, referee = strike.verdict, strike.bout.attack, run.draft.referee
    target, remarks = run.draft[strike.struck], _remarks(strike, ticked)
    if not attack.is_friendly:
        whom = target if verdict.landed else strike.bout.defender.combatant
        referee.announce(_headline(verdict) + "|{}", run.user, whom, remarks)
    elif not verdict.landed:
        referee.announce("{} fails| to use {} on {}{}", run.user, attack, target, remarks)
    elif not _healing_says_it_all(strike, ticked):
        announce_use(run, attack, [target], remarks)
