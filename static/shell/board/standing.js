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
