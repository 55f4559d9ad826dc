"""Why a use case did nothing."""

from scorekeeper.rules.errors import RuleError


class GoneError(Exception):
    """The game does not exist, or has been deleted."""


class StaleError(RuleError):
    """The request was made from a screen that no longer shows the game as it is."""


def changed_meanwhile() -> StaleError:
    return StaleError("The game changed meanwhile, so nothing was done. Take another look.")
