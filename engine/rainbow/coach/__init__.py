"""Rainbow's coach needs no search: it compares each choice with what the player had been shown."""

from engine.coach import Coach
from engine.rainbow.coach.lapses import analyse, recall
from engine.rainbow.coach.sightings import Sightings

COACH = Coach(analyse=analyse, explainer=lambda _options, _seat: Sightings(), recall=recall)
