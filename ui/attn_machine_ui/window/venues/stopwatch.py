"""How long the talk has run."""

from collections.abc import Callable
from time import monotonic


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._began = clock()
        self._held_at: float | None = None

    @property
    def is_held(self) -> bool:
        return self._held_at is not None

    def __str__(self) -> str:
        minutes, seconds = divmod(int(self._now() - self._began), 60)
        return f"{minutes}:{seconds:02}"

    def toggle(self) -> None:
        self._began += self._clock() - self._now()
        self._held_at = None if self.is_held else self._clock()

    def reset(self) -> None:
        self._began = self._now()

    def _now(self) -> float:
        return self._clock() if self._held_at is None else self._held_at
