"""What a click on the card does."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.model import checks, effects
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Effect
from tracker.ui.session import Session
from tracker.ui.wording import Gauge


class CardActions(QObject):
    """What only the window can do is asked of it by a signal."""

    ability_chosen = Signal(object, object)
    """Its user, and the ability."""
    row_chosen = Signal(int)
    command_chosen = Signal(str)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent

    def adjust(self, gauge: Gauge, by: int) -> None:
        self._session.act(gauge.label, gauge.adjusted(by))

    def roll(self, rollers: Sequence[Combatant], skill: str, score: int) -> None:
        session = self._session
        check, known = session.encounter.game.check_type(name=skill, score=score), len(session.encounter.log)
        if len(rollers) > 1:
            ids = [each.id for each in rollers]
            session.act("Check", partial(checks.check_each, ids=ids, check=check), session.say)
            return
        session.act(
            "Check",
            partial(checks.make_check, who=rollers[0].id, check=check),
            lambda _: session.say(session.encounter.log[known].in_full()),
        )

    def roll_real_dice(self, rollers: Sequence[Combatant], skill: str = "") -> None:
        from tracker.ui.dialogs.check import check_dialog

        check_dialog(self._parent, self._session, rollers, skill=skill, by_hand=True)

    def save_against(self, bearer: Combatant, effect: Effect) -> None:
        from tracker.ui.dialogs.check import check_dialog

        check_dialog(self._parent, self._session, [bearer], effect)

    def end(self, bearer: Combatant, effect: Effect) -> None:
        self._session.act(f"End {effect.name}", partial(effects.remove, who=bearer.id, effect=effect))

    def pay_off(self, bearer: Combatant, effect: Effect) -> None:
        self._session.act(
            f"End {effect.name}", partial(effects.end, who=bearer.id, name=effect.name, paying=True)
        )
