"""Every phrase of the vocabulary, for sentences and for stat blocks alike."""

from tracker.notation.stat_text.labels import fields_of
from tracker.notation.stat_text.phrases import Phrase, Phrases
from tracker.rules.vocabulary import End, Points, Remind, Summon, Trigger, Use

_HITPOINTS = "(hitpoints|hit points|hp)"
_SOURCE = "(the giver|its source|the source)"
_AGAINST = "(against|vs|vs.|versus)"

# Modifiers

WHEN = Phrases(
    Phrase("(with|with the|with its|with a|in) {using}"),
    Phrase(f"(at|while at) half {_HITPOINTS} (or less|)", when="bloodied"),
    Phrase(f"(|while|when) (below|under) half {_HITPOINTS}", when="below_half"),
    Phrase(f"{_AGAINST} {_SOURCE}", when="against_source"),
    Phrase(f"{_AGAINST} (that|the same) target", when="against_mark"),
    Phrase(
        _AGAINST + " (a target with {condition}|{condition} targets|a {condition} target|{condition})",
        when="target_has",
    ),
    Phrase(f"{_AGAINST} a target at half {_HITPOINTS} (or less|)", when="target_bloodied"),
    Phrase(f"{_AGAINST} a target with (any|a) condition", when="target_afflicted"),
    Phrase(_AGAINST + " a target without {condition}", when="target_lacks"),
    Phrase("while (|it is|it has) {condition}", when="bearer_has"),
    Phrase("unless (|it is|it has) {condition}", when="bearer_lacks"),
    Phrase("once its value (is|reaches) {from_value}"),
)
MODIFIER = Phrases(Phrase("(per point of its value|per value|per point)", per_value=True), *WHEN.all)
WHOLE_MODIFIERS = Phrases(
    Phrase("(its hits|hits) are critical", on="critical"),
    Phrase("hits (on|against) it are critical", on="critical_against"),
    Phrase(f"its (maximum|max) {_HITPOINTS} are {{amount}} %", on="max_hp_percent"),
    *(
        Phrase(f"{word} to {what}", on=on)
        for word, on in (("resistant", "half_damage"), ("vulnerable", "double_damage"))
        for what in ("{name} (|damage)", "(all damage|damage)")
    ),
    Phrase("(immune|immunity) to {name} (|damage)", on="immunity"),
    Phrase("ignores {amount} armour", on="armor_ignored"),
    Phrase("ignores {name}", on="ignores"),
    Phrase("(cannot|can't) act", on="no_turn"),
    Phrase("(cannot|can't) be healed", on="no_healing"),
    Phrase("allows no {name}", on="no_defense"),
    Phrase("allows no (defence|reaction)", on="no_defense"),
    Phrase("its damage is {amount} %", on="damage_percent"),
    Phrase("its damage is {name}", on="damage_type"),
    Phrase(f"must attack {_SOURCE}", on="must_attack"),
    Phrase("(reflects|turns back) attacks", on="reflects"),
    Phrase("sustains {amount} more", on="sustained"),
    Phrase("its damage is halved", on="damage_percent", amount=50),
    Phrase("(resists|resist) {amount} {name} (|damage)", on="resistance"),
    Phrase("(resists|resist) {amount} (damage|)", on="resistance"),
    Phrase("(resists|resist) {name} (|damage) {amount}", on="resistance"),
    Phrase("(resists|resist) damage {amount}", on="resistance"),
)
_ROLLS = {
    "rolls": "(rolls|roll)",
    "attacks": "(attacks|attack|attack rolls)",
    "defenses": "(defences|defence|defence rolls)",
    "ability_checks": "ability checks",
    "checks": "(checks|checks and saves)",
    "saves": "(saves|saving throws)",
}
SUBJECTS = Phrases(
    *(Phrase(f"(on|to|) (|its) {{name}} {words}", on=on) for on, words in _ROLLS.items()),
    *(Phrase(f"(on|to|) (its|all|all its|) {words}", on=on) for on, words in _ROLLS.items()),
    Phrase("to hit", on="attacks"),
    Phrase("(on|to|) {using} attacks against it", on="attacks_against"),
    Phrase("(on|to|) attacks against it", on="attacks_against"),
    Phrase("(on|to|) defences against it", on="defenses_against"),
    Phrase("(on|to|) (saves|its saves|checks|its checks) to resist {name}", on="resisting"),
    Phrase("(|to) {name} damage taken", on="damage_taken"),
    Phrase("(|to) damage taken", on="damage_taken"),
    Phrase("to the cost of {name} against it", on="cost_against"),
    Phrase("to the cost of (defences|reactions) against it", on="cost_against"),
    Phrase("(|to) {name} cost", on="cost"),
    Phrase("to (the value of its effects|their value)", on="value"),
    Phrase("(to the rounds of its effects|rounds of duration|round of duration)", on="duration"),
    Phrase("(|to) {name} damage", on="damage"),
    Phrase("(|to|on) damage", on="damage"),
    Phrase(f"(|to) (maximum|max) {_HITPOINTS}", on="max_hp"),
    Phrase("(|to|on) initiative", on="initiative"),
    Phrase("weapon (dice|die)", on="weapon_dice"),
    Phrase("armour ignored", on="armor_ignored"),
    Phrase("(|to) healing", on="healing"),
    Phrase("resistance to {name}", on="resistance"),
    Phrase("resistance", on="resistance"),
    Phrase("(segments of|segment of|) delay", on="delay"),
    Phrase("(|to|on) {name}", on="stat"),
)
SINGULARS = {"weapon dice": "weapon die", "segments of delay": "segment of delay"}
"""How those subjects are written after +1 or -1."""
EDGES = Phrases(
    Phrase("Advantage", edge="advantage"),
    Phrase("Disadvantage", edge="disadvantage"),
    *(Phrase(f"{one:+} success level", levels=one) for one in (1, -1)),
    Phrase("{levels:+} success (levels|level)"),
    Phrase("(an automatic|automatic) success", result="success"),
    Phrase("(an automatic|automatic) failure", result="failure"),
    Phrase("at most {limit}"),
)

# Steps

THE_TARGET = ("the target", "the attacker")
_TARGET = f"({'|'.join(THE_TARGET)})"


def _recipients(word: str) -> Phrases:
    return Phrases(
        Phrase(f"({word}|to|for|on|by) (itself|self)", to="self"),
        Phrase(f"({word}|to|for|on|by) {_SOURCE}", to="source"),
        Phrase(f"({word}|to|for|on|by) {_TARGET}", to="target"),
        Phrase(f"({word}|to|for|on|by) someone else", to="other"),
    )


TO, FOR, ON, BY = map(_recipients, ("to", "for", "on", "by"))
HEALED = Phrases(
    Phrase("(itself|self) (|for)", to="self"),
    Phrase(f"{_SOURCE} (|for)", to="source"),
    Phrase(f"{_TARGET} (for|)", to="target"),
    Phrase("someone else (for|)", to="other"),
)
_DEALT = "(the amount|the damage|what it deals|what was dealt)"
AMOUNTS = Phrases(
    Phrase(f"half (|of) {_DEALT}", share=50),
    Phrase(_DEALT, share=100),
    Phrase(f"{{share}} % of {_DEALT}"),
    Phrase("its value", of_value=True),
)
TEMPORARY = Phrases(Phrase(f"(temporary|temp) {_HITPOINTS}"))
DAMAGE_TYPE = Phrases(Phrase("{type} (damage|)"), Phrase("damage"))
DAMAGE = Phrases(
    Phrase("halved", half=True),
    Phrase("ignoring {armor_ignored} armour"),
    Phrase("past (|all|any) armour", past_armor=True),
    Phrase("to (every location|all locations)", everywhere=True),
    *TO.all,
)
SKILL = Phrases(Phrase("{skill} (|save|check)"))
SAVE = Phrases(
    Phrase("(|at) {modifier:+}"),
    Phrase(_AGAINST + " (|DC) {target}"),
    Phrase("DC {target}"),
    Phrase(f"raised to {{target_share}} % of {_DEALT}"),
    Phrase("(opposed by|against|vs|vs.|versus) (|the) {opposed}"),
    Phrase("by (its|the) user", by_user=True),
    *BY.all,
)
SIMPLE_STEPS: dict[type[End | Points | Use | Summon | Remind], tuple[Phrases, Phrases]] = {
    End: (
        Phrases(
            Phrase("ends its own {name}", its_own=True),
            Phrase("(ends|end|removes) {name}"),
            Phrase("(this|it) ends"),
            Phrase("ends (an|one|any) effect"),
        ),
        ON,
    ),
    Points: (
        Phrases(Phrase("(loses|lose) {amount:-} {name}"), Phrase("(gains|gain|regains) {amount} {name}")),
        FOR,
    ),
    Use: (
        Phrases(
            Phrase("(uses|use) {ability} (|once)", times=1),
            Phrase("(uses|use) {ability} twice", times=2),
            Phrase("(uses|use) {ability} {times} times"),
            Phrase("attacks (|once)", times=1),
            Phrase("attacks twice", times=2),
            Phrase("attacks {times} times"),
        ),
        ON,
    ),
    Summon: (
        Phrases(Phrase("(summons|summon) {name}", count=1), Phrase("(summons|summon) {count} {name}")),
        FOR,
    ),
    Remind: (
        Phrases(
            Phrase("(reminds|remind|reminder) (|the GM) (|:) {text:text}", aloud=False),
            Phrase("(announces|announce) (|:) {text:text}", aloud=True),
        ),
        ON,
    ),
}
"""Each kind's phrases, and those that say to whom."""

# Effects and triggers

EFFECT_NAME = Phrases(
    Phrase("persistent {persistent} {name} {value}"),
    Phrase("(persistent {persistent}|{persistent} persistent) {name} (|damage)"),
    Phrase("{name} {value}"),
    Phrase("{name}"),
)
ENDINGS = Phrases(
    Phrase("for (1|a|one) round", lasts="rounds", rounds=1),
    Phrase("for {rounds} (rounds|round)", lasts="rounds"),
    *(
        Phrase(f"until {whose} (next|) turn {edge}s", lasts=edge, timed_by=who)
        for who, whose in (("bearer", "its"), ("source", "the giver's"))
        for edge in ("start", "end")
    ),
    *(
        Phrase(f"until the {edge} of its next turn", lasts=edge, timed_by="bearer")
        for edge in ("start", "end")
    ),
    Phrase("until its next turn", lasts="start", timed_by="bearer"),
    Phrase("until the giver's next turn", lasts="start", timed_by="source"),
    Phrase("until (this turn ends|the end of this turn)", lasts="turn"),
    Phrase("until (the fight ends|the end of the fight)", lasts="fight"),
    Phrase("until (a short|any|a) rest", lasts="short_rest"),
    Phrase("until a long rest", lasts="long_rest"),
    Phrase("(until removed|while sustained)", lasts="removed"),
    Phrase("for (1|one) use", uses=1),
    Phrase("for {uses} uses"),
    Phrase("until it saves with {save} rolling {save_dice} against {save_target}"),
    Phrase("until it saves with {save} rolling {save_dice}"),
    Phrase("until (it saves with {save}|a {save} save|an {save} save) (against|against DC|DC) {save_target}"),
    Phrase("until (it saves with {save}|a {save} save|an {save} save)"),
    Phrase("with no (check|save)", no_save=True),
    Phrase("(secretly|secret)", secret=True),
    Phrase("adding up", stacks=True),
    Phrase("not sustained", lingers=True),
    Phrase(f"at {{share}} % of {_DEALT}"),
)
REMEDY = "or on paying"
_SHORT_EVENTS = {
    "hits": "on a hit",
    "critically_hits": "on a critical|on a critical hit|on a crit",
    "misses": "on a miss",
}
_OTHER_EVENTS = {
    "gained": "when it is given",
    "ends": "when this ends",
    "kills": "on a kill|when it kills",
    "fight_starts": "at the start of the fight|at the start of a fight",
    "fight_ends": "at the end of the fight|at the end of a fight",
    "round_starts": "at the start of a round|at the start of each round",
    "turn_starts": "at the start of its turn",
    "turn_ends": "at the end of its turn",
    **{f"is_{what}": f"when {what}" for what in ("hit", "missed", "damaged", "healed")},
}


def _event(event: str, name: str) -> Phrase:
    spellings = (
        _SHORT_EVENTS.get(event),
        f"when {name.lower()}",
        f"as {name.lower()}",
        _OTHER_EVENTS.get(event),
    )
    return Phrase(f"({'|'.join(filter(None, spellings))})", on=event)


EVENTS = Phrases(*(_event(*each) for each in fields_of(Trigger)["on"].choices.items()))
TRIGGER = Phrases(
    *WHEN.all,
    Phrase("(once a round|once per round)", once_a_round=True),
    Phrase("(if it chooses|optional|optionally)", optional=True),
    Phrase("(over|in) an area", area=True),
)

# Abilities, options and points

OUTCOMES = {
    "steps": ("first",),
    "on_hit": ("on a hit",),
    "on_critical": ("on a critical", "on a critical hit", "on a crit"),
    "on_miss": ("on a miss",),
}
_PERIODS = {
    "turn": "turn",
    "any_turn": "anyone's turn",
    "round": "round",
    "fight": "fight",
    "short_rest": "short rest",
    "long_rest": "(long rest|day)",
}
_RECHARGE = "(recharge|recharges|recharges on)"


def _recharging(words: str, **fixed: int) -> tuple[Phrase, ...]:
    """The range is written, and its least face alone is read too."""
    ranges = (Phrase(f"{words} {low}–6", refill="recharge", recharge=low, **fixed) for low in range(1, 6))
    return *ranges, Phrase(f"{words} {{recharge}}", refill="recharge", **fixed)


PIERCING = Phrases(Phrase("ignores {armor_ignored} armour"))
USES = Phrases(
    *(Phrase(f"{{limit}} (|uses|use) (per|/) {words}", refill=refill) for refill, words in _PERIODS.items()),
    *(Phrase(f"once (per|a) {words}", limit=1, refill=refill) for refill, words in _PERIODS.items()),
    *_recharging(_RECHARGE, limit=1),
    *_recharging("{limit} (uses|use) with recharge"),
    Phrase("1 use", limit=1, refill="never"),
    Phrase("{limit} uses", refill="never"),
)
LIMITS = Phrases(
    *USES.all,
    Phrase("(waits|wait) 1 round", wait=1),
    Phrase("(waits|wait) {wait} rounds"),
    Phrase("ends (the|its) turn", ends_turn=True),
)
TARGETS = Phrases(
    Phrase("(self|itself|on itself)", targets="self"),
    Phrase("(ally|an ally|for an ally)", targets="ally"),
    Phrase("(area|an area)", targets="area"),
    Phrase("(enemy|an enemy)", targets="enemy"),
    Phrase("(sustained|concentration)", sustained=True),
)
REMARKS = Phrases(Phrase("(reach|range) {reach:rest}"), Phrase("logged as {verb:rest}"))
OPTION = Phrases(
    Phrase("on (its|a|) defence", on="defense"),
    Phrase("on (its|an|) attack", on="attack"),
    Phrase("on a failed save", on="save"),
    Phrase("(outside its|out of) turn", out_of_turn=True),
    *USES.all,
    Phrase("(only with|with|with the|only with the) {using}"),
    Phrase("after the roll", after_roll=True),
    Phrase("before the roll", after_roll=False),
    Phrase("up to {most} times"),
)
RESOURCE = Phrases(
    Phrase("starts (|a fight) at {start}"),
    *(
        Phrase(f"(refills|refill|) (each|per|every) {refill}", refill=refill)
        for refill in ("turn", "round", "fight")
    ),
    Phrase("(refills|refill|) (on|each|per|every) anyone's turn", refill="any_turn"),
    Phrase("(refills|refill|) (at any|at a short|per short|at a) rest", refill="short_rest"),
    Phrase("(refills|refill|) (at a long rest|per long rest|per day|each day)", refill="long_rest"),
    *_recharging(_RECHARGE),
    Phrase("never refills", refill="never"),
    Phrase("shown as {short:rest}"),
)
