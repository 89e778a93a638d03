// The same minimal game on Colyseus, in memory, patching at once rather than on a tick.
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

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

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("toy", Toy);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
