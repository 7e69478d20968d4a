"""The one table of commands, behind the menus, toolbar, right-click menu, command line and F1 sheet."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from tracker.errors import Refusal
from tracker.ui import key_names

Handlers = dict[str, Callable[[], object]]
"""What carries out each command, by its id."""


class Command(NamedTuple):
    id: str
    """Also the name under which a rebound key is saved."""
    title: str
    key: str = ""
    needs: str = "fight"
    """`nothing`, an open `fight`, a selected `row`, an open `campaign`, or a `campaign_row`."""
    repeats: bool = False

    @property
    def name(self) -> str:
        return self.title.removesuffix("…")


# None is a separator.
MENUS: dict[str, tuple[Command | None, ...]] = {
    "&File": (
        Command("new", "New…", "Ctrl+N", "nothing"),
        Command("open", "Open…", "Ctrl+O", "nothing"),
        Command("recent_fights", "Recent and unsaved fights…", "Ctrl+Shift+O", "nothing"),
        Command("open_sample", "Open a sample…", "", "nothing"),
        Command("own_games", "Your own games…", "", "nothing"),
        None,
        Command("save", "Save", "Ctrl+S"),
        Command("save_as", "Save As…", "Ctrl+Shift+S"),
        Command("earlier_versions", "Restore an earlier version…"),
        None,
        Command("export_roster", "Export the roster as CSV…"),
        Command("export_log", "Export the log…"),
        Command("export_players_log", "Export the players' log…"),
        Command("export_stat_blocks", "Export stat blocks as PDF…", "Ctrl+P"),
        None,
        Command("quit", "Quit", "Ctrl+Q", "nothing"),
    ),
    "&Edit": (
        Command("undo", "Undo", "Ctrl+Z", repeats=True),
        Command("redo", "Redo", "Ctrl+Shift+Z", repeats=True),
        None,
        Command("command_line", "Command line…", "Ctrl+K"),
        Command("note", "Note in the log…", "M"),
        Command("correct", "Correct a line of the log…", "Shift+X"),
        Command("search_log", "Search the log", "Ctrl+F"),
        Command("copy_log", "Copy the log", "Ctrl+Shift+C"),
        None,
        Command("options", "Encounter options…", "Ctrl+E"),
        Command("settings", "Settings…", "Ctrl+,", "nothing"),
    ),
    "Fi&ght": (
        Command("start", "Start the fight", "Ctrl+R"),
        Command("surprise", "Start with a surprise round…", "Ctrl+Shift+R"),
        Command("next_turn", "Next turn", "N"),
        Command("recovery", "Recovery Time…", "W"),
        Command("delay", "Delay the turn", "Y"),
        Command("step_in", "Step back in", "S"),
        Command("favor_party", "Tide of Battle: towards the party", "["),
        Command("favor_foes", "Tide of Battle: towards the foes", "]"),
        None,
        Command("attack", "Attack…", "A"),
        Command("between_turns", "Legendary action…", "Shift+N"),
        Command("hazard", "Trap or hazard…", "Shift+A"),
        Command("roll", "Roll dice…", "R"),
        None,
        Command("reroll", "Roll all initiative again"),
        Command("finish", "End the fight", "Ctrl+Shift+E"),
        Command("reset", "Reset to the start"),
        Command("forecast", "Forecast…", "F"),
        Command("balance", "Balance…", "B"),
        None,
        Command("rest_short", "Rest: short", "Ctrl+Shift+H"),
        Command("rest_long", "Rest: long", "Ctrl+Shift+L"),
    ),
    "&Combatant": (
        Command("damage", "Damage…", "D", "row"),
        Command("heal", "Heal…", "H", "row"),
        Command("temporary", "Temporary hitpoints…", "T", "row"),
        Command("condition", "Condition or persistent damage…", "C", "row"),
        Command("condition_in_full", "Condition, with every choice…", "Shift+C", "row"),
        Command("end_effect", "End an effect…", "X", "row"),
        Command("check", "Check or save…", "K", "row"),
        None,
        Command("initiative", "Initiative…", "I", "row"),
        Command("move_up", "Move up", "Alt+Up", "row", repeats=True),
        Command("move_down", "Move down", "Alt+Down", "row", repeats=True),
        Command("group", "Share one initiative…", "G", "row"),
        Command("fold", "Fold into a mob, or unfold", "Shift+G", "row"),
        None,
        Command("edit", "Edit stats", "E", "row"),
        Command("edit_as_text", "Edit as text…", "Shift+E", "row"),
        Command("level_and_gear", "Level and gear…", "U", "row"),
        Command("copy_as_text", "Copy as text", "Ctrl+C", "row"),
        Command("portrait", "Portrait…", "", "row"),
        Command("remove_portrait", "Remove the portrait", "", "row"),
        Command("hide", "Hide from the players, or reveal", "V", "row"),
        Command("kill", "Mark dead, or alive", "", "row"),
        Command("duplicate", "Duplicate", "Ctrl+D", "row"),
        Command("save_to_library", "Save to the library", "", "row"),
        Command("remove", "Remove", "Del", "row"),
    ),
    "&Prepare": (
        Command("add", "Add a combatant…", "J"),
        Command("add_as_text", "Write a combatant as text…", "Shift+J"),
        Command("build_enemy", "Make an enemy by role and tier…", "Ctrl+B"),
        Command("build_character", "Make a character by class and level…", "Ctrl+Shift+B"),
        Command("add_event", "Add an event…", "Shift+M"),
        Command("library", "Library…", "L"),
        Command("library_attacks", "Give a weapon, power or effect from the library…", "Shift+L", "row"),
        None,
        Command("add_party", "Add the party, rested", "P"),
        Command("add_wounded_party", "Add the party, with its wounds", "Shift+P"),
        Command("keep_party", "Keep this party for later fights"),
        Command("reinforce", "Add an encounter as reinforcements…"),
        None,
        Command("import_sheet", "Import a spreadsheet or stat blocks…", "Ctrl+I", "nothing"),
        Command("paste_cells", "Paste cells or stat blocks…", "Ctrl+V", "nothing"),
        Command("import_library", "Import a library file…", "", "nothing"),
        Command("export_library", "Export the library…", "", "nothing"),
    ),
    "Campaign": (
        Command("campaigns", "Your campaigns…", "Ctrl+Shift+G", "nothing"),
        Command("new_campaign", "New campaign…", "", "nothing"),
        Command("join_campaign", "Add this encounter to a campaign…"),
        None,
        Command("fights", "The campaign's fights…", "Ctrl+G", "campaign"),
        Command("new_fight", "Prepare a new fight…", "", "campaign"),
        Command("next_fight", "On to the next fight", "Ctrl+Shift+N", "campaign"),
        Command("between_fights", "Between fights", "Ctrl+Shift+P", "campaign"),
        None,
        Command("sit_out", "Sit this one out", "O", "campaign_row"),
        Command("bring_back", "Bring a member back…", "Shift+O", "campaign"),
        Command("membership", "Make a guest, or a member of the party", "", "campaign_row"),
        Command("bring_party", "Bring the party here", "", "campaign"),
        Command("take_party", "Take the party from this fight…", "", "campaign"),
        None,
        Command("recap", "Recap…", "", "campaign"),
        Command("export_campaign", "Export the campaign…", "", "campaign"),
        Command("close_campaign", "Close the campaign", "", "campaign"),
    ),
    "&View": (
        Command("players_window", "Players' window", "F9"),
        Command("players_choices", "What the players see…", "Shift+F9", "nothing"),
        Command("turn_timer", "Turn timer, on or off", "Ctrl+Shift+T"),
        Command("next_panel", "Go to the next panel", "F6"),
        Command("focus_card", "Go to the stat card", "Shift+F6", "row"),
        Command("focus_list", "Go to the initiative list", "Esc"),
        None,
        Command("switch_theme", "Light or dark theme", "Ctrl+T", "nothing"),
        Command("zoom_in", "Larger text", "Ctrl+=", "nothing"),
        Command("zoom_out", "Smaller text", "Ctrl+-", "nothing"),
        Command("zoom_reset", "Usual text size", "Ctrl+0", "nothing"),
    ),
    "&Help": (
        Command("keys", "Keys…", "F1", "nothing"),
        Command("manual", "Manual", "Shift+F1", "nothing"),
        Command("about", "About", "", "nothing"),
    ),
}
COMMANDS = {command.id: command for commands in MENUS.values() for command in commands if command}
TOOLBAR = {
    **{"start": "Start", "next_turn": "Next turn", "attack": "Attack", "damage": "Damage", "heal": "Heal"},
    **{"condition": "Condition", "add": "Add", "library": "Library", "undo": "Undo", "redo": "Redo"},
}
RIGHT_CLICK = (
    Command("attack", ""),
    Command("step_in", ""),
    Command("balance", ""),
    None,
    *MENUS["&Combatant"],
)
# The keys that lists, fields and menus themselves need.
_RESERVED = {
    *(
        "Return",
        "Enter",
        "Space",
        "Tab",
        "Shift+Tab",
        "Shift+Backtab",
        "Backspace",
        "Home",
        "End",
        "PgUp",
        "PgDown",
    ),
    *(held + arrow for held in ("", "Shift+", "Ctrl+") for arrow in ("Up", "Down", "Left", "Right")),
    *("Ctrl+A", "Ctrl+C", "Ctrl+Space"),
    *(f"Alt+{menu.partition('&')[2][0].upper()}" for menu in MENUS if "&" in menu),
}


def join_handlers(*parts: Handlers) -> Handlers:
    """Raises a ValueError unless each command in the table has exactly one handler."""
    joined: Handlers = {}
    for part in parts:
        if twice := joined.keys() & part.keys():
            raise ValueError(f"Commands with two handlers: {sorted(twice)}")
        joined |= part
    if missing := COMMANDS.keys() - joined.keys():
        raise ValueError(f"Commands with no handler: {sorted(missing)}")
    if unknown := joined.keys() - COMMANDS.keys():
        raise ValueError(f"Handlers with no command: {sorted(unknown)}")
    return joined


def portable(key: str | QKeySequence) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.PortableText)


def native(key: str) -> str:
    return key_names.name(portable(key))


def bindings(rebound: Mapping[str, str]) -> dict[str, str]:
    """Each command's key. Two commands on one key would both go dead, so the GM's own choice keeps it."""
    return dict(_bindings(**rebound))


@lru_cache(maxsize=1)
def _bindings(**rebound: str) -> dict[str, str]:
    """Kept, because the header names a key after every action while something waits."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for command in sorted(COMMANDS.values(), key=lambda each: each.id not in rebound):
        key = portable(rebound.get(command.id, command.key))
        found[command.id] = "" if key_names.here(key) in taken or _is_reserved(key, command.id) else key
        taken.add(key_names.here(key))
    return found


def _is_reserved(key: str, command: str) -> bool:
    return key in _RESERVED and key != COMMANDS[command].key


def rebind(rebound: Mapping[str, str], command: str, key: str) -> dict[str, str]:
    key = portable(key)
    if _is_reserved(key, command):
        raise Refusal(f"{native(key)} is needed for moving about the window.")
    for other, taken in bindings(rebound).items():
        if key and key_names.here(taken) == key_names.here(key) and other != command:
            raise Refusal(f"{native(key)} is already “{COMMANDS[other].name}”. Change that one first.")
    changed = {**rebound, command: key}
    return {name: key for name, key in changed.items() if name not in COMMANDS or key != COMMANDS[name].key}
