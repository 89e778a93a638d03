"""The character of each level of bot: its name, and how it reacts. The pages draw its face."""

from dataclasses import dataclass
from typing import Literal

from app.storage.rows import Reaction
from engine.game import Level

Occasion = Literal["lost_points", "lost_lead", "took_lead", "highlight", "match_over"]


@dataclass(frozen=True)
class Character:
    names: tuple[str, ...]
    """Its own, then its relatives', for more bots of this level. A number at the end of a name
    would be the first thing that a phone cuts off."""
    talkativeness: float
    """The probability that it reacts when it has an occasion to."""
    reactions: dict[Occasion, Reaction]
    """It lets any other occasion go by."""


CHARACTERS: dict[Level, Character] = {
    "easy": Character(
        ("Nougat", "Praline", "Biscuit", "Toffee", "Muffin"),
        0.6,
        {
            "lost_points": "ouch",
            "lost_lead": "bravo",
            "took_lead": "wow",
            "highlight": "wow",
            "match_over": "bravo",
        },
    ),
    "normal": Character(
        ("Pixel", "Gizmo", "Radar", "Turbo", "Volt"),
        0.5,
        {
            "lost_points": "ouch",
            "lost_lead": "wow",
            "took_lead": "laugh",
            "highlight": "wow",
            "match_over": "bravo",
        },
    ),
    "hard": Character(
        ("Zigzag", "Tango", "Mambo", "Salsa", "Rumba"),
        0.5,
        {"lost_points": "ouch", "lost_lead": "hmm", "took_lead": "laugh", "highlight": "laugh"},
    ),
    "expert": Character(
        ("Domino", "Bandit", "Loto", "Yoyo", "Kubb"),
        0.4,
        {"lost_points": "hmm", "lost_lead": "wow", "highlight": "laugh"},
    ),
    "master": Character(
        ("Cachou", "Minuit", "Sirius", "Orion", "Vega"),
        0.3,
        {"lost_points": "hmm", "lost_lead": "bravo", "match_over": "bravo"},
    ),
}
