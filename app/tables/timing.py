"""How long a table gives its players."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from app.tables.reasons import Why
from engine.game import Setting, Wait
from engine.refusal import Refusal

_HOUR_MS = 3_600_000
_Pause = Annotated[int, Meta(ge=0, le=_HOUR_MS)]
_Limit = Annotated[int, Meta(ge=200, le=_HOUR_MS)]

Pace = Literal["relaxed", "normal", "quick"]


class Timing(Struct, frozen=True, forbid_unknown_fields=True):
    react_ms: _Pause = 3000
    challenge_ms: _Limit = 5000
    reveal_ms: _Pause = 2000
    round_ms: _Pause = 20_000
    turn_ms: _Limit | None = 60_000

    def of(self, setting: Setting) -> int | None:
        length: int | None = getattr(self, setting)
        return length

    def length_ms(self, wait: Wait) -> float | None:
        """How long this wait lasts, or None if it has no limit."""
        whole = self.of(wait.setting)
        return None if whole is None else whole * wait.share

    def changed(self, changes: dict[str, object]) -> "Timing":
        try:
            return msgspec.convert(msgspec.structs.asdict(self) | changes, Timing)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(Why.BAD_TIMING, detail=str(error)) from None

    def paced(self, pace: Pace) -> "Timing":
        """The timing of a named pace. A table with no turn limit stays without one."""
        preset = PACES[pace]
        return preset if self.turn_ms else msgspec.structs.replace(preset, turn_ms=None)

    @property
    def pace(self) -> Pace | None:
        return next((pace for pace in PACES if self.paced(pace) == self), None)


PACES: dict[Pace, Timing] = {
    "relaxed": Timing(5000, 8000, 3000, 40_000, 120_000),
    "normal": Timing(),
    "quick": Timing(2000, 3000, 1400, 10_000, 30_000),
}
