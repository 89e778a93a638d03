/** Who is winning the match. */

/** @typedef {import("../game.js").BoardState} State @typedef {import("../game.js").Standing} Standing */

/** @param {import("../game.js").Game} game @param {State} state @returns {Standing} */
export function standingOf(game, state) {
  if (game.standing) return game.standing(state);
  const { scores, result } = state;
  // The winner's score shows whether the highest or the lowest total won this match.
  return { totals: scores, fewest: !!result && scores[result.winners[0]] < Math.max(...scores) };
}

/** The seats, best first. @param {Standing} standing */
export const ranking = ({ totals, fewest }) =>
  [...totals.keys()].sort((a, b) => (fewest ? 1 : -1) * (totals[a] - totals[b]));

/** The seats that share the best total, or none while all are level. @param {Standing} standing */
export function leaders(standing) {
  const { totals } = standing;
  const best = ranking(standing).filter((seat, _, [first]) => totals[seat] === totals[first]);
  return best.length < totals.length ? best : [];
}

/** The seat that leads alone, if one does. @param {Standing} standing */
export function leader(standing) {
  const [first, second] = leaders(standing);
  return second === undefined ? first : undefined;
}

/** The standing as it was before these changes. @param {Standing} standing @param {number[]} changes */
export const before = (standing, changes) => ({
  ...standing,
  totals: standing.totals.map((total, seat) => total - (changes[seat] ?? 0)),
});

/**
 * The move with which the winner went ahead for good. If they led from the first points, it is the
 * move that gained them most.
 * @param {import("./news/news.js").Move[]} moves @param {State} state @param {Standing} standing
 */
export function decidingMove(moves, { result, version }, standing) {
  // After a jump in a replay, the page does not know what each move scored.
  const known = moves.filter((move) => move.version && move.changes.length).length === version;
  if (!known || result?.winners.length !== 1) return undefined;
  const [winner] = result.winners;
  const scoring = moves.filter(({ changes }) => changes.some(Boolean));
  let then = standing;
  for (const move of scoring.slice(1).reverse()) {
    then = before(then, move.changes);
    if (leader(then) !== winner) return move;
  }
  const gain = (/** @type {number[]} */ changes) =>
    standing.fewest
      ? Math.max(...changes) - changes[winner]
      : changes[winner] - Math.min(...changes);
  return scoring.sort((a, b) => gain(b.changes) - gain(a.changes))[0];
}
