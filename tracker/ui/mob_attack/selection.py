"""What the selected rows mean for an ability, where a mob is its user or its target."""

from tracker.model import groups
from tracker.model.encounter import Encounter
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.ui.panels.order_list import OrderList


def with_the_turn(encounter: Encounter, order: OrderList) -> list[Combatant]:
    """Those who would act now. Of a mob, the picked members, or else all who stand."""
    acting, selected = groups.acting(encounter), {each.id for each in order.selected()}
    standing = [each for each in acting if not encounter.game.is_down(each)]
    return [each for each in acting if each.id in selected] or standing or acting


def users(encounter: Encounter, order: OrderList, user: Combatant) -> list[Combatant]:
    """All of its mob who use an ability along with it."""
    if not (mob := groups.mob_key(user)):
        return [user]
    if groups.is_acting(encounter, user):
        found = with_the_turn(encounter, order)
    else:
        found = [each for each in order.selected() if groups.mob_key(each) == mob]
    return found if any(each.id == user.id for each in found) else [user]


def targets(order: OrderList, user: Combatant, ability: Ability) -> list[Combatant]:
    """Its own mob is selected as the user. Another's whole row is one target, unless it is for an area."""
    selected, own = [each for each in order.selected() if not each.schedule], groups.mob_key(user)
    if own and (order.is_whole_mob() or not ability.is_friendly):
        selected = [each for each in selected if groups.mob_key(each) != own]
    if selected and order.is_whole_mob() and ability.targets != "area":
        return [min(selected, key=lambda each: each.id != user.last_target)]
    return selected
