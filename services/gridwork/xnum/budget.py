"""What one evaluation may spend. A puzzle is data from anyone, so nothing in it may run away."""

from math import inf
from time import monotonic

from gridwork.xnum.syntax import LanguageError

MAX_STEPS = 20_000_000
MAX_ITEMS = 2_000_000
MAX_BITS = 1 << 18
MAX_CALL_DEPTH = 400


class BudgetError(LanguageError):
    """An evaluation needs more than it may have."""


class OutOfStepsError(BudgetError):
    """The steps ran out."""


class OutOfTimeError(BudgetError):
    """The deadline passed."""


def too_large(message: str) -> BudgetError:
    return BudgetError(message, reason="TOO_LARGE")


def check_items(count: int) -> None:
    if count > MAX_ITEMS:
        raise too_large(f"this makes a list of more than {MAX_ITEMS:,} items")


def check_bits(bits: float) -> None:
    if bits > MAX_BITS:
        raise too_large(f"this makes a number of more than {MAX_BITS * 3 // 10_000:,},000 digits")


def check_at_most(value: int, limit: int, what: str) -> None:
    if value > limit:
        raise too_large(f"{what} may be {limit:,} at most")


class Budget:
    """Steps, which make a limit the same on every machine, and a time on the monotonic clock."""

    def __init__(self, deadline: float = inf) -> None:
        self.deadline = deadline
        self.steps = self._granted = MAX_STEPS
        # For attempts to save steps, so that a failed one costs the evaluation none of its own.
        self.spare_steps = MAX_STEPS

    def grant(self, steps: int) -> None:
        self.steps = self.spare_steps = self._granted = steps

    @property
    def spent(self) -> int:
        return self._granted - self.steps

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTimeError("time ran out while working this out", reason="TIME_LIMIT")

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfStepsError(
                f"this takes more than {MAX_STEPS:,} steps; narrow its ranges", reason="STEP_LIMIT"
            )
        if monotonic() > self.deadline:
            self.check_time()
