"""Each command in the table has exactly one handler."""

import pytest

from tracker.ui.commands import COMMANDS, join_handlers

ALL = dict.fromkeys(COMMANDS, lambda: None)


def test_the_window_has_a_handler_for_every_command(gm):
    assert gm.window._handlers.keys() == COMMANDS.keys()


def test_a_command_with_no_handler_is_named():
    with pytest.raises(ValueError, match=r"no handler.*'undo'"):
        join_handlers({name: handler for name, handler in ALL.items() if name != "undo"})


def test_a_command_with_two_handlers_is_named():
    with pytest.raises(ValueError, match=r"two handlers.*'undo'"):
        join_handlers(ALL, {"undo": lambda: None})


def test_a_handler_with_no_command_is_named():
    with pytest.raises(ValueError, match=r"no command.*'fly'"):
        join_handlers(ALL, {"fly": lambda: None})
