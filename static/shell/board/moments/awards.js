/** Awards, drawn from what each player did in the match. They go first to the people who lost. */

/** @typedef {import("../../game.js").BoardState} State @typedef {{seat: number, key: string, count: number}} Award */

/** By award, how many times each seat earned it. What a bot did for someone doesn't count. @param {import("../../game.js").Game} game @param {import("../news/news.js").Move[]} moves @param {State["seats"]} seats */
function tally(game, moves, seats) {
  /** @type {Map<string, number[]>} */
  const counts = new Map();
  for (const { events, bots } of moves) {
    for (const [key, seat] of events.flatMap((event) => game.merits?.(event) ?? [])) {
      const bySeat = counts.get(key) ?? seats.map(() => 0);
      if (seats[seat].bot || !bots.includes(seat)) bySeat[seat]++;
      counts.set(key, bySeat);
    }
  }
  return counts;
}

/**
 * One award for each person who earned any, from last place up. Each gets the one in which they
 * stand out most, and one that nobody has yet if there is a choice.
 * @param {import("../../game.js").Game} game @param {import("../news/news.js").Move[]} moves
 * @param {State["seats"]} seats @param {number[]} ranked The seats, best first.
 */
export function awards(game, moves, seats, ranked) {
  const counts = tally(game, moves, seats);
  /** @type {Award[]} */
  const given = [];
  for (const seat of ranked.filter((each) => !seats[each].bot).reverse()) {
    const earned = [...counts].flatMap(([key, bySeat]) => {
      const count = bySeat[seat];
      const share = count / (1 + bySeat.reduce((sum, each) => sum + each));
      const taken = given.some((award) => award.key === key);
      return count ? { seat, key, count, merit: share - Number(taken) } : [];
    });
    given.push(...earned.sort((a, b) => b.merit - a.merit).slice(0, 1));
  }
  return given;
}
