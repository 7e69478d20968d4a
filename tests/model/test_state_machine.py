"""Any actions in any order, in each game. Each must be accepted, unless its rule gives a reason."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import (
    checks,
    effects,
    groups,
    harm,
    initiative,
    interpreter,
    lifecycle,
    mob_attack,
    mobs,
    plans,
    players,
    roster,
    turns,
)
from tracker.model.actions import perform
from tracker.model.corrections import lines
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction
from tracker.model.log_events import EffectGained
from tracker.model.logging_referee import LoggingReferee
from tracker.model.summary import summarise
from tracker.rules.attack import Attack
from tracker.rules.modifier import Modifier
from tracker.rules.resolution import Overrule
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import labelled_fields
from tracker.storage import encounter_file
from tracker.storage.journal_store import JournalStore
from tracker.ui import wording

rows = st.integers(0, 30)
amounts = st.sampled_from(["0", "3", "2d6", "1d4-3", "40", "1000000"]).map(parse_dice)
names = st.sampled_from(
    ["Prone", "Dazed", "Stunned", "Paralyzed", "Charmed", "Regeneration", "Surprised", "{0} <b>"]
)
conditions = st.builds(
    Effect,
    name=names,
    value=st.none() | st.integers(0, 12),
    lasts=st.sampled_from(["removed", "rounds", "start", "end"]),
    rounds=st.integers(1, 2),
    modifiers=st.tuples(
        st.builds(Modifier, amount=st.integers(-5, 5), edge=st.sampled_from(["none", "advantage"]))
    ),
)


class Fights(RuleBasedStateMachine):
    game = None
    accepted = refused = None
    """Counts by action, over a whole run."""

    @initialize(seed=st.integers(0, 99), size=st.sampled_from([2, 4, 10]), started=st.booleans())
    def open_sample(self, seed, size, started):
        self.folder = tempfile.TemporaryDirectory()
        self.journals, self.random = JournalStore(Path(self.folder.name)), Random(seed)
        sample = encounter_file.load(encounter_file.sample_path(self.game))
        self.fight = self.journals.begin(replace(sample, combatants=sample.combatants[:size]))
        self.states = [encounter_file.encode(self.now)]
        self.place = 0
        if started:
            self.do(lifecycle.start)

    def teardown(self):
        if hasattr(self, "fight"):
            self.fight.close()
            self.folder.cleanup()

    @property
    def now(self):
        return self.fight.encounter

    @property
    def empty(self):
        return not self.fighters

    @property
    def fighters(self):
        """A sample may have an event, which most actions refuse."""
        return [each for each in self.now.combatants if not each.schedule]

    def who(self, row):
        return self.fighters[row % len(self.fighters)].id if self.fighters else 999

    def do(self, action, *arguments, unless=False, **named):
        """`unless` is true where there is a reason to refuse."""
        before, kind = self.now, getattr(action, "func", action).__name__
        try:
            after = perform(
                before, lambda fight: action(fight, *arguments, **named), LoggingReferee(self.random)
            )
        except Refusal as refusal:
            assert unless, f"{kind} was refused for no reason: {refusal}"
            self.refused[kind] += 1
            return
        self.accepted[kind] += 1
        assert after == before or len(after.log) > len(before.log), "a change was not logged"
        self.fight.record("Step", after)
        self.place += 1
        self.states[self.place :] = [encounter_file.encode(after)]

    def hurt(self, action, *arguments, **named):
        before = self.now
        self.do(action, *arguments, **named)
        for old in before.combatants:
            # Someone else's turn may start, and with it Regeneration.
            if not old.has("Regeneration"):
                assert self.now[old.id].hp <= old.hp
            assert self.now[old.id].temp_hp <= old.temp_hp

    @rule(times=st.integers(1, 12))
    def next_turns(self, times):
        for _ in range(times):
            self.do(turns.next_turn, unless=self.now.active is None)

    @rule(action=st.sampled_from([lifecycle.start, lifecycle.finish, lifecycle.reset, turns.delay]))
    def steer(self, action):
        reasons = {
            lifecycle.start: self.now.round or self.empty,
            lifecycle.finish: not self.now.round,
            lifecycle.reset: not self.now.opening,
            turns.delay: self.now.active is None or self.now.power,
        }
        self.do(action, unless=reasons[action])

    @rule(row=rows)
    def surprise(self, row):
        self.do(lifecycle.start, {self.who(row)}, unless=self.now.round or self.empty)

    @rule(delay_first=st.booleans())
    def step_in(self, delay_first):
        if delay_first:  # By chance alone there is seldom anyone to step in.
            self.steer(turns.delay)
        waiting = [each.id for each in self.now.combatants if each.delaying]
        self.do(turns.step_in, waiting[0] if waiting else 999, unless=not waiting)

    @rule(row=rows, foes=st.lists(rows, min_size=1, max_size=3), weapon=rows, overruled=st.booleans())
    def attack(self, row, foes, weapon, overruled):
        attacker = self.now.find(self.now.active if row % 2 or self.now.power else self.who(row))
        if attacker and attacker.abilities:
            attack = (
                self.now.castings[0].ability
                if self.now.power == "due"
                else attacker.abilities[weapon % len(attacker.abilities)]
            )
            ids = tuple(dict.fromkeys(map(self.who, foes)))
            rulings = attack.rulings if isinstance(attack, Attack) and overruled else ()
            overrules = {plans.Spot(ids[0]): Overrule(rulings[row % len(rulings)])} if rulings else {}
            plan = replace(plans.declare(self.now, attacker, attack, ids), overrules=overrules)
            (self.do if attack.is_friendly else self.hurt)(interpreter.use, plan)

    @rule(
        row=rows,
        dice=amounts,
        kind=st.sampled_from(["", "fire", "weapon"]),
        share=st.sampled_from(["full", "half"]),
    )
    def damage(self, row, dice, kind, share):
        self.hurt(harm.damage, {self.who(row): share}, dice, kind, unless=self.empty)

    @rule(row=rows, dice=amounts, action=st.sampled_from([harm.heal, harm.grant_temporary]))
    def heal(self, row, dice, action):
        self.do(action, {self.who(row): "full"}, dice, unless=self.empty)

    @rule(
        row=rows,
        other=rows,
        effect=conditions | st.builds(Effect, persistent=amounts, name=st.sampled_from(["bleed", "fire"])),
    )
    def give(self, row, other, effect):
        harmless = effect.persistent is not None and effect.persistent.maximum <= 0
        self.do(effects.give, [self.who(row)], effect, self.who(other), unless=self.empty or harmless)

    def bears(self, row, name):
        bearer = self.now.find(self.who(row))
        return bearer and bearer.has(name)

    @rule(row=rows, name=names | st.just("bleed"), paying=st.booleans(), give_first=st.booleans())
    def end(self, row, name, paying, give_first):
        if give_first:  # By chance alone there is seldom anything to end.
            self.give(row, row, Effect(name=name, persistent=parse_dice("3") if name == "bleed" else None))
            self.give(row, row, Effect(name="fire", persistent=parse_dice("3")))
        payable = not paying or self.game.persistent_damage("fire").remedy
        self.do(effects.end, self.who(row), name, unless=not self.bears(row, name))
        self.do(
            effects.end,
            self.who(row),
            "fire",
            paying=paying,
            unless=not (self.bears(row, "fire") and payable),
        )

    @rule(row=rows, action=st.sampled_from([roster.duplicate, roster.remove, initiative.roll_again]))
    def change_roster(self, row, action):
        self.do(action, [self.who(row)], unless=self.empty)

    @rule(hp=st.integers(0, 9), number=st.none() | st.integers(-3, 25), group=st.sampled_from(["", "pack"]))
    def add(self, hp, number, group):
        self.do(roster.add, [self.game.recruit("Rat", hp, initiative=number, group=group)])

    @rule(
        row=rows,
        change=st.one_of(
            st.fixed_dictionaries({field: values})
            for field, values in {
                "dead": st.booleans(),
                "down": st.booleans(),
                "hidden": st.booleans(),
                "hp": st.integers(-1, 9),
                "max_hp": st.integers(0, 60),
                "initiative": st.none() | st.integers(-3, 25),
                "side": st.sampled_from(["party", "foes", "neutral"]),
                "group": st.sampled_from(["", "pack"]),
                "locations": st.just(()),
                "name": st.text(max_size=5),
            }.items()
        ),
    )
    def edit(self, row, change):
        combatant = self.now.find(self.who(row))
        doubtful = (
            combatant is None
            or not 0 <= change.get("hp", 0) <= combatant.max_hp
            or (change.get("max_hp") == 0 and self.game.needs_hitpoints)
            or (change.get("down") and combatant.max_hp)
            or not change.get("name", "A").isalnum()
        )
        self.do(roster.edit, self.who(row), unless=doubtful, **change)

    @rule(row=rows, other=rows, after=st.booleans())
    def rearrange(self, row, other, after):
        pair = self.who(row), self.who(other)
        active, moved = self.now.find(self.now.active), self.now.find(pair[0])
        with_the_active = active and (active.id in pair or moved in groups.mates(self.now, active))
        heads_the_timeline = self.now.order.timeline and with_the_active
        self.do(initiative.move, *pair, after=after, unless=heads_the_timeline)

    @rule(row=rows, other=rows)
    def group(self, row, other):
        self.do(initiative.form_group, [self.who(row), self.who(other)], "pack", unless=self.empty)

    @rule(chosen=st.lists(rows, min_size=2, max_size=4, unique=True), with_the_active=st.booleans())
    def fold(self, chosen, with_the_active):
        ids = list(
            dict.fromkeys(
                [self.now.active] * bool(with_the_active and self.now.active) + list(map(self.who, chosen))
            )
        )
        self.do(mobs.fold, ids, unless=len(ids) < 2)

    @rule()
    def unfold(self):
        before = self.now
        self.do(mobs.unfold, [each.id for each in before.combatants if each.folded])
        assert [replace(each, folded=False) for each in before.combatants] == list(self.now.combatants)

    @rule(foes=st.lists(rows, min_size=1, max_size=3))
    def attack_as_a_mob(self, foes):
        if len(mob := groups.acting(self.now)) > 1:
            targets = mob_attack.spread(self.now, mob, [self.now[self.who(row)] for row in foes])
            self.do(mob_attack.carry_out, mob_attack.MobAttack("", targets), unless=not any(targets.values()))

    @rule(row=rows, by=st.integers(-3, 3))
    def spend(self, row, by):
        if combatant := self.now.find(self.who(row)):
            for gauge in wording.gauges(self.game, combatant):
                self.do(gauge.adjusted(by), unless=gauge.left + by < 0)
            self.do(turns.set_recovery, combatant.id, by, unless=by < 1)

    @rule(data=st.data())
    def house_rule(self, data):
        field = data.draw(
            st.sampled_from([each for each in labelled_fields(self.game.options_type) if each.choices])
        )
        self.do(
            lifecycle.set_options,
            replace(self.now.options, **{field.name: data.draw(st.sampled_from(list(field.choices)))}),
        )

    @rule(row=rows, dice=amounts)
    def talk(self, row, dice):
        self.do(checks.make_check, self.who(row), self.game.check_type(), unless=self.empty)
        self.do(checks.roll_dice, dice)
        self.do(checks.write_note, "{a} | note")

    @rule(
        back=st.lists(rows, min_size=1, max_size=3),
        row=st.none() | rows,
        amount=st.none() | st.sampled_from([0, 1, 6, 45, 999]),
        struck=st.booleans(),
    )
    def correct_the_past(self, back, row, amount, struck):
        for step in back:
            log = self.now.log
            found = [line for line in range(len(log)) if lines.original(log, line) == line]
            if not found:
                return
            line = found[-1 - step % len(found)]
            target = None if row is None or self.empty else self.now[self.who(row)]
            fact = lines.standing(log, line)
            basis = fact or lines.as_logged(log[line])
            event = basis.event
            is_effect = isinstance(event, EffectGained)
            figure = (
                ((event.persistent and event.persistent.maximum) or event.value)
                if is_effect
                else event.amount
            )
            same = amount in (None, figure) and (target is None or target.id == basis.target)
            impossible = (is_effect and (not fact or (event.persistent and amount == 0))) or (
                target and target.schedule
            )
            asked = Correction(line, amount, target and target.id, struck=struck)
            self.do(correct, asked, unless=not fact if struck else impossible or (same and fact))
            assert self.now.log.since(0)[: len(log)] == log.since(0), "the log was rewritten"
            assert all(min(each[1:4]) >= 0 for each in summarise(self.now).lines)

    @rule(steps=st.integers(-4, 3))
    def undo_or_redo(self, steps):
        target = min(max(self.place + steps, 0), len(self.states) - 1)
        for _ in range(abs(target - self.place)):
            (self.fight.undo if steps < 0 else self.fight.redo)()
        self.place = target
        assert encounter_file.encode(self.now) == self.states[target]

    @rule()
    def restart(self):
        steps = self.fight.history.steps
        self.fight.close()
        self.fight = self.journals.resume_latest()
        assert self.fight.history.steps == steps
        assert encounter_file.encode(self.now) == self.states[self.place]

    @invariant()
    def saving_and_reopening_is_the_identity(self):
        assert encounter_file.decode(self.states[self.place]) == self.now

    @invariant()
    def the_active_combatant_exists(self):
        can_act = any(turns.takes_turns(self.game, each) for each in self.now.combatants)
        if self.now.active is not None or (self.now.round and can_act):
            assert self.now.find(self.now.active)

    @invariant()
    def a_group_is_folded_whole_or_not_at_all(self):
        folding = {(groups.key(each), each.folded) for each in self.now.combatants}
        assert ("", True) not in folding
        assert len(folding) == len(dict(folding))

    @invariant()
    def all_of_a_mob_who_are_due_have_its_turn(self):
        if (mob := groups.acting(self.now)) and mob[0].folded:
            casters = {each.who for each in self.now.castings}
            left = [
                each for each in groups.mates(self.now, mob[0]) if each not in mob and each.id not in casters
            ]
            assert all(each.due > self.now.now for each in left)

    @invariant()
    def everything_can_be_put_in_words(self):
        hidden = sum(each.hidden for each in self.now.combatants)
        assert len(players.view(self.now).rows) == len(self.now.combatants) - hidden
        assert len(summarise(self.now).lines) >= len(self.fighters)
        assert all(each.name in wording.spoken(self.now, each) for each in self.now.combatants)


def play_the_rarest(machine):
    """So that no action is always refused through bad luck alone."""
    fights = machine()
    try:
        fights.open_sample(seed=0, size=10, started=True)
        fights.step_in(delay_first=True)
        fights.end(row=0, name="Prone", paying=False, give_first=True)
        for row in range(10):
            fights.spend(row, by=1)
        fights.fold([8, 9], with_the_active=True)
        fights.attack_as_a_mob([0, 1])
        fights.correct_the_past([0], row=None, amount=None, struck=True)
        fights.steer(lifecycle.finish)
        fights.steer(lifecycle.reset)
    finally:
        fights.teardown()


def test_any_actions_in_any_order(system):
    accepted, refused = Counter(), Counter()
    machine = type("Fights", (Fights,), {"game": GAMES[system], "accepted": accepted, "refused": refused})
    play_the_rarest(machine)
    run_state_machine_as_test(machine, settings=settings(max_examples=40, stateful_step_count=40))
    assert not {kind: times for kind, times in refused.items() if not accepted[kind]}, "always refused"
    assert accepted["use"], "the rule for attacks never found anyone with a weapon"
