// Two games on boardgame.io, in memory: a toy whose view is a dozen numbers, and the card game.
import { createRequire } from "node:module";
import { drawnAt, firstHand, PLAYS_SHOWN } from "./cards.mjs";

const { Server, Origins } = createRequire(import.meta.url)("boardgame.io/server");

const toy = {
  name: "toy",
  disableUndo: true,
  setup: () => ({ hands: [0, 1, 2, 3].map(() => [1, 2, 3, 4, 5, 6, 7, 8]), top: 0, drawn: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID }, index) => {
      G.top = G.hands[playerID][index];
      G.hands[playerID][index] = ++G.drawn % 50;
    },
  },
  playerView: ({ G, playerID }) => ({
    top: G.top,
    hand: G.hands[playerID],
    sizes: G.hands.map((hand) => hand.length),
  }),
};

const cards = {
  name: "cards",
  disableUndo: true,
  setup: () => ({ hands: [0, 1, 2, 3].map(firstHand), scores: [0, 0, 0, 0], plays: [] }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, ctx, playerID }, id) => {
      const [seat, hand] = [Number(playerID), G.hands[playerID]];
      const index = hand.findIndex((card) => card.id === id);
      if (index < 0) return "INVALID_MOVE";
      G.scores[seat] += hand[index].rank;
      if (G.plays.push({ seat, card: hand[index] }) > PLAYS_SHOWN) G.plays.shift();
      hand[index] = drawnAt(ctx.turn - 1);
    },
  },
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], scores: G.scores, plays: G.plays }),
};

const server = Server({ games: [toy, cards], origins: [Origins.LOCALHOST] });
// Its `run` takes no address, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
const { appServer } = await server.run(0);
console.log(`port ${appServer.address().port}`);
