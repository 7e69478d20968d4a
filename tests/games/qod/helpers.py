from msgspec.structs import replace

from tracker.model import cautions, checks, effects, prices
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain


def give(table, who, **effect):
    return table.do(effects.give, [table[who].id], from_plain(effect, Effect))


def try_save(table, who, effect, roll, **fields):
    """As `K` offers it."""
    (save,) = (check for _, check in checks.saves_to_end(table.game, table[who]) if check.ends == effect)
    return table.do(checks.make_check, table[who].id, replace(save, **fields), dice={"check": roll})


def warnings(table, who, using, *targets):
    plan = table.plan(who, *targets, using=using)
    return cautions.against(table.encounter, prices.with_usual_timing(table.encounter, plan))
