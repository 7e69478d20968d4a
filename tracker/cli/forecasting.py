"""`forecast`."""

import json
import secrets
import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing
from random import Random
from typing import Any

from tracker.analysis import chance_search, left_out, party_costs, tactics
from tracker.analysis.adjustments import adjusted, foes_by_name
from tracker.analysis.chance_search import Attempt
from tracker.analysis.forecast import MAX_RUNS, USUAL_MARGIN, Forecaster
from tracker.analysis.tally import RESULTS, Tally
from tracker.cli.encounters import one_line
from tracker.errors import Refusal, quoted
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.naming import split_number
from tracker.storage import encounter_file
from tracker.words import as_typed, counted, listed

USUAL_RUNS = 2000


def _check_usage(arguments: Namespace) -> None:
    if arguments.balance is None:
        if arguments.chance or arguments.by or arguments.output:
            arguments.usage_error("--chance, --by and -o go with --balance")
    elif not arguments.chance:
        arguments.usage_error("--balance needs --chance")
    elif arguments.runs:
        arguments.usage_error("--balance takes --margin, not --runs")


def forecast_command(arguments: Namespace) -> int:
    _check_usage(arguments)
    encounter = encounter_file.load(arguments.file)
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    found = None
    with closing(
        Forecaster(encounter, arguments.targets, arguments.cores, area=arguments.area)
    ) as forecaster:
        try:
            if arguments.balance is None:
                tally = _played(forecaster, arguments, seed)
            else:
                found = _balanced(forecaster, arguments, seed)
                tally = found.tally
        finally:
            _show_progress("")
        omissions = forecaster.left_out(tally, found.adjustment if found else None)
    if found:
        if arguments.output:
            after = perform(encounter, found.adjustment.apply, LoggingReferee(Random(0)))
            encounter_file.save(after, arguments.output)
        encounter = adjusted(encounter, found.adjustment)
    if arguments.json:
        document = _document(encounter, tally, seed) | {"left_out": [each._asdict() for each in omissions]}
        if found:
            what = found.adjustment
            document["balance"] = {
                "foe": what.foe,
                "by": what.by,
                "value": what.value,
                "reached": found.reached,
            }
        print(json.dumps(document, ensure_ascii=False, indent=2))
        return 0
    lines = [f"{encounter.title}: {counted(tally.runs, 'run')}, seed {seed}", ""]
    for text in filter(None, [found and found.verdict, encounter.game.rating(encounter.combatants)]):
        lines += [text, ""]
    lines += [
        *_report(encounter, tally),
        "",
        "Left out:",
        *(f"  {each}" for each in left_out.in_words(omissions)),
    ]
    print(*map(one_line, lines), "", tactics.in_words(arguments.area), sep="\n")
    return 0


def _show_progress(text: str, share: float = 0) -> None:
    if sys.stderr.isatty():
        line = text and f"[{'#' * int(30 * share):30}] {one_line(text)}"
        print(f"\r{line[:79]:79}\r", end="", file=sys.stderr, flush=True)


def _played(forecaster: Forecaster, arguments: Namespace, seed: int) -> Tally:
    margin, tally = arguments.margin or 0, Tally()
    runs = arguments.runs or (MAX_RUNS if margin else USUAL_RUNS)
    for tally in forecaster.tallies(runs, seed, margin):
        goal = f"runs, ± {tally.widest_margin:.1%}" if margin else f"of {runs:,}"
        _show_progress(f"{tally.runs:,} {goal}", tally.progress(runs, margin))
    return tally


def _balanced(forecaster: Forecaster, arguments: Namespace, seed: int) -> Attempt:
    foe, margin = _foe_named(forecaster.encounter, arguments.balance), arguments.margin or USUAL_MARGIN
    for attempt in chance_search.attempts(
        forecaster, foe, arguments.by or "number", arguments.chance, seed, margin
    ):
        _show_progress(f"{attempt.adjustment}: {attempt.tally.chance:.0%}", attempt.progress)
    return attempt


def _foe_named(encounter: Encounter, typed: str) -> str:
    names = list(foes_by_name(encounter))
    if typed in names:
        return typed
    wanted = as_typed(typed.strip())
    fitting = [each for each in names if as_typed(each) in (wanted, split_number(wanted)[0])]
    if len(fitting) != 1:
        others = f", only {listed(names)}" if names else ""
        raise Refusal(f"No foe who is standing is called {quoted(typed)}{others}.")
    return fitting[0]


def _document(encounter: Encounter, tally: Tally, seed: int) -> dict[str, Any]:
    names = _distinct_names(encounter)
    members = {
        names[who]: {
            "hp_lost": cost.hp_lost,
            "spent": {each.pool.resource.name: each.mean for each in cost.spending},
        }
        for who, cost in party_costs.party_costs(encounter, tally).items()
    }
    return {
        "runs": tally.runs,
        "seed": seed,
        "wins": {result: tally.wins[result] / tally.runs for result in RESULTS},
        "margins": {result: tally.margin(tally.wins[result]) for result in RESULTS},
        "mean_rounds": tally.mean_rounds,
        "attacks": tally.attacks,
        "down": {name: tally.down[who] / tally.runs for who, name in names.items()},
        "dead": {name: tally.dead[who] / tally.runs for who, name in names.items()},
        "cost": {
            "anyone_down": tally.anyone_down / tally.runs,
            "anyone_dead": tally.anyone_dead / tally.runs,
            "party": members,
        },
        "rating": encounter.game.rating(encounter.combatants),
    }


def _report(encounter: Encounter, tally: Tally) -> list[str]:
    names = _distinct_names(encounter)
    lines = [
        f"  {result:6} {tally.wins[result] / tally.runs:6.1%} ± {tally.margin(tally.wins[result]):.1%}"
        for result in RESULTS
    ]
    lines += [
        "",
        f"On average it ends in round {tally.mean_rounds:.1f}.",
        "",
        "Chance of being down at the end:",
    ]
    for who, name in names.items():
        dead = f" (dead {tally.dead[who] / tally.runs:.1%})" if tally.dead[who] else ""
        lines.append(f"  {tally.down[who] / tally.runs:6.1%}  {name}{dead}")
    lines += ["", party_costs.in_words(encounter, tally)]
    for who, cost in party_costs.party_costs(encounter, tally).items():
        loss = f"{'loses ' * (cost.hp_lost >= 0)}{cost.loss_in_words} hitpoints"
        spent = f", and spends {listed(cost.spending_in_words)}" if cost.spending_in_words else ""
        lines.append(f"  {names[who]} {loss}{spent}")
    return lines


def _distinct_names(encounter: Encounter) -> dict[int, str]:
    """A GM may rename two combatants alike, and neither should vanish from the report."""
    fighters = [each for each in encounter.party_first() if not each.schedule]
    uses = Counter(each.name for each in fighters)
    return {each.id: each.name if uses[each.name] == 1 else f"{each.name} #{each.id}" for each in fighters}
