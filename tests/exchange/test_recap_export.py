from tracker.exchange.recap_export import as_html, as_markdown, as_text
from tracker.model.recap import Career, Fight, Part, Recap


def recap(name="Ada"):
    parts = [Part(name, "id", 12, 30, 0, "Dying"), Part("Ogre", "", 30, 12, 5, "")]
    career = Career(name, 1, 12, 30, 0, 1, "0/30")
    return Recap(name, "Ettes Eternal", [career], [Fight(name, 2, is_over=True, parts=parts)], [])


def test_as_text():
    assert as_text(recap()).splitlines() == [
        "Ada",
        "Ettes Eternal. 1 fight so far.",
        "  Member  Fights  Dealt  Taken  Healed  Fell  Now",
        "  Ada          1     12     30       0     1  0/30",
        "",
        "1. Ada",
        "2 rounds. Ada fell.",
        "  Combatant  Dealt  Taken  Healed  At the end",
        "  Ada           12     30       0  Dying",
        "  Ogre          30     12       5",
    ]


def test_a_name_stays_text():
    odd = recap("<b>A|*da*")
    assert r"| &lt;b&gt;A\|\*da\* | 12 | 30 | 0 | Dying |" in as_markdown(odd)
    assert "<b>" not in as_markdown(odd) + as_html(odd) and as_html(odd).count("&lt;b&gt;A|*da*") == 5
