"""Playing a game's lesson through its real rules."""

from collections.abc import Iterator, Sequence

from engine.game import AnyGame, AnyMatch, Expire, Happening, Lesson, LessonStep, advance

LEARNER = 0


def play_lesson(
    game: AnyGame, lesson: Lesson
) -> Iterator[tuple[AnyMatch, Sequence[Happening], LessonStep | None]]:
    """The match after the deal and after each action, with the step that is asked there, if any.

    It is one object, which moves on. Raises a `Refusal` if the rules no longer allow the lesson.
    """
    match, happenings = game.deal(lesson.options, lesson.seating, lesson.seed)
    for step in lesson.steps:
        yield match, happenings, step
        happenings = advance(match, None if step.action == Expire() else LEARNER, step.action)
        for seat, action in step.then:
            yield match, happenings, None
            happenings = advance(match, seat, action)
    yield match, happenings, None
