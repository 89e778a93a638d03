"""ARNE's coach plays each decision out many times, with the cards that the player could not see."""

from engine.arne.coach.reasons import ArneExplainer
from engine.arne.coach.study import ArneStudy
from engine.coach import Coach

COACH = Coach(analyse=ArneStudy, explainer=ArneExplainer)
