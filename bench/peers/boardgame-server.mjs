// A minimal hidden-hand game on boardgame.io, in memory: play a card, draw another.
import { createRequire } from "node:module";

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

const server = Server({ games: [toy], origins: [Origins.LOCALHOST] });
// Its `run` takes no address, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
const { appServer } = await server.run(0);
console.log(`port ${appServer.address().port}`);
