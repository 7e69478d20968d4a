"""What each command does. A handler's public method has the name of its command.

Dialogs are imported where they are opened, which keeps the start quick.
"""
