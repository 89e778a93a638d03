"""Rainbow's coach holds a player to what they had been shown, and to nothing else."""

from engine.coach import Moment, Recall, Remark
from engine.rainbow import GAME
from engine.rainbow.actions import Believe, Bluff, Challenge, Honest, Shuffle, Swap
from tests.engine.rainbow.position import BLUE, GREEN, INDIGO, RED, VIOLET, YELLOW, Position

BLUES = "blue 3, blue 3, blue 3, blue 3, blue 3"
REDS = "red 1, red 1, red 1, red 1, red 1"


class Coached(Position):
    """Keeps what seat 0 saw and did."""

    def __init__(self, *piles, **more):
        super().__init__(*piles, **more)
        self.moments = []

    def note(self, decided=False, played=None):
        seen = self.match.view(0), self.events, self.match.legal(0)
        self.moments.append(Moment(len(self.moments), *seen, decided, played))

    def play(self, seat, kind, *fields):
        self.note(seat == 0, kind(self.view.turn, *fields) if seat == 0 else None)
        return super().play(seat, kind, *fields)

    def expire(self):
        self.note(bool(self.match.legal(0)))
        return super().expire()

    def analysis(self):
        self.note()
        return GAME.coach.analyse(self.state.options, 0, self.moments)

    def hint(self, kind, *fields):
        explainer = GAME.coach.explainer(self.state.options, 0)
        for moment in self.moments:
            explainer.observe(moment.view, moment.events)
        explainer.observe(self.match.view(0), self.events)
        return explainer.explain(kind(self.view.turn, *fields))


def test_it_says_where_and_when_a_forgotten_colour_was_seen():
    table = Coached("red 1, " + BLUES, REDS).guess(BLUE).guess(GREEN).guess(YELLOW)
    analysis = table.analysis()
    (lapse,) = analysis.decisions
    assert lapse.reason == Remark("seen", {"colour": "blue", "place": BLUE, "count": 2})
    assert (lapse.version, lapse.played, lapse.best) == (4, Honest(4, YELLOW), Honest(4, BLUE))
    assert lapse.loss == round(3 / 42, 4)
    assert (analysis.recall, analysis.judged) == (Recall(right=0, asked=1), 2)


def test_a_miss_at_a_colour_that_was_never_shown_is_no_mistake():
    analysis = Coached(BLUES, REDS).guess(RED).guess(GREEN).guess(YELLOW).analysis()
    assert (analysis.decisions, analysis.recall) == ([], Recall(right=0, asked=0))


def test_picking_a_place_that_was_seen_to_hold_another_colour_is_one():
    (lapse,) = Coached(BLUES, REDS).guess(RED).guess(GREEN).guess(GREEN).analysis().decisions
    assert lapse.reason == Remark("seen", {"colour": "green", "place": GREEN, "count": 1})
    assert {each.place for each in (lapse.best, *lapse.as_good)} == set(range(7)) - {RED, GREEN}


def test_it_follows_a_swap():
    table = Coached(BLUES, "red 1 leprechaun, " + REDS).guess(BLUE).guess(RED)
    table.play(1, Swap, BLUE).expire()
    assert table.hint(Honest, RED).key == "moved"
    assert table.hint(Honest, BLUE) is None
    (lapse,) = table.guess(BLUE).analysis().decisions
    assert lapse.best.place == RED
    assert lapse.reason.values == {"colour": "blue", "place": BLUE, "count": 2, "to": RED}
    assert [table.moments[at].view.public.phase for at in lapse.lead_up] == ["reveal", "swap"]


def test_a_shuffle_wipes_the_slate():
    table = Coached(BLUES, "white leprechaun, " + REDS).guess(BLUE).play(1, Shuffle).expire()
    assert table.hint(Honest, BLUE) == Remark("unseen", {"colour": "blue", "count": 7})
    wrong = next(place for place in range(7) if table.state.line[place] != "blue")
    assert table.guess(wrong).analysis().decisions == []


def test_a_hint_that_began_in_mid_round_does_not_call_a_colour_unseen():
    assert Coached(BLUES, REDS).hint(Honest, BLUE) is None


def test_the_costliest_lapse_comes_first_and_recall_counts_hits_too():
    table = Coached("blue 1, blue 1, blue 2, blue 3, red 1", REDS)
    for place in (BLUE, VIOLET, BLUE, INDIGO):
        table.guess(place).guess(GREEN)
    analysis = table.analysis()
    assert [lapse.played.place for lapse in analysis.decisions] == [INDIGO, VIOLET]
    assert analysis.recall == Recall(right=1, asked=3)


def test_a_lie_that_could_be_known_should_be_challenged_and_a_known_truth_should_not():
    table = Coached(BLUES, REDS, won={0: "green 3", 1: "green 2"}).guess(RED)
    table.play(1, Bluff, GREEN).expire().guess(BLUE)
    assert table.play(1, Bluff, RED).hint(Challenge) is None
    assert table.hint(Believe).key == "seen"
    analysis = table.play(0, Challenge).expire().analysis()
    assert [(each.played, each.best) for each in analysis.decisions] == [
        (Challenge(5), Believe(5)),
        (None, Challenge(3)),
    ]
    assert analysis.notes == [Remark("challenges", {"count": 1, "won": 0, "gold": -3})]


def test_it_adds_up_what_bluffs_won_and_forfeited():
    table = Coached(BLUES, REDS, won={0: "green 1", 1: "green 2"})
    table.play(0, Bluff, BLUE).play(1, Challenge).expire().guess(GREEN)
    table.play(0, Bluff, RED).play(1, Believe).guess(GREEN)
    analysis = table.play(0, Bluff, RED).play(1, Challenge).expire().analysis()
    assert analysis.notes == [Remark("bluffs", {"count": 3, "won": 2, "gold": 3 + 2 + 3 - 3})]
    # The lie that nobody challenged cost nothing.
    assert [lapse.played.turn for lapse in analysis.decisions] == [6]
