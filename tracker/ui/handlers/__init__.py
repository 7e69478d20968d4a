"""What each command does. A handler's `commands` says which method carries out which.

Dialogs are imported where they are opened, which keeps the start quick.
"""
