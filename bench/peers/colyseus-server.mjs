// The same two games on Colyseus, in memory, patching at once rather than on a tick.
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { drawnAt, firstHand, PLAYS_SHOWN } from "./cards.mjs";

const Seat = schema({ size: t.uint8(), hand: t.array("uint8").view() }, "Seat");
const State = schema({ top: t.uint8(), turn: t.uint32(), seats: t.array(Seat) }, "State");

class Toy extends Room {
  maxClients = 4;
  patchRate = null;
  state = new State({ top: 0, turn: 0, seats: [] });

  onCreate() {
    this.onMessage("play", (client, index) => {
      const { state } = this;
      if (client.userData !== state.turn % 4) return;
      const { hand } = state.seats[client.userData];
      state.top = hand[index];
      hand[index] = ++state.turn % 50;
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    const seat = new Seat({ size: 8, hand: [1, 2, 3, 4, 5, 6, 7, 8] });
    client.userData = this.state.seats.push(seat) - 1;
    client.view = new StateView();
    client.view.add(seat);
  }
}

const Card = schema({ id: t.uint32(), suit: t.string(), rank: t.uint8() }, "Card");
const Play = schema({ seat: t.uint8(), card: t.ref(Card) }, "Play");
const Player = schema({ score: t.uint32(), hand: t.array(Card).view() }, "Player");
const Table = schema({ turn: t.uint32(), seats: t.array(Player), plays: t.array(Play) }, "Table");

class Cards extends Room {
  maxClients = 4;
  patchRate = null;
  state = new Table({ turn: 0, seats: [], plays: [] });

  onCreate() {
    this.onMessage("play", ({ userData: seat }, id) => {
      const { seats, plays, turn } = this.state;
      const card = seats[seat].hand.find((each) => each.id === id);
      if (seat !== turn % 4 || !card) return;
      seats[seat].score += card.rank;
      if (plays.push(new Play({ seat, card: card.clone() })) > PLAYS_SHOWN) plays.shift();
      card.assign(drawnAt(this.state.turn++));
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    const hand = firstHand(this.state.seats.length).map((card) => new Card(card));
    const player = new Player({ score: 0, hand });
    client.userData = this.state.seats.push(player) - 1;
    client.view = new StateView();
    for (const part of [player, ...hand]) client.view.add(part);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("toy", Toy);
server.define("cards", Cards);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
