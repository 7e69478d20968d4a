"""A combat tracker for tabletop game masters.

The public interface is the `combat-tracker` command and the files it writes. Every module
below this one is internal and may change in any release.
"""

__version__ = "2.0.0"
__all__ = ["__version__"]
