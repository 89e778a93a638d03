// Four players at one table of each server, speaking its wire protocol with as little work as
// possible, so that one core of load can saturate one core of server.
import { once } from "node:events";
import WebSocket from "ws";
import { patched } from "../../static/shell/net/patch.js";

/**
 * @typedef {object} Hooks
 * @property {(version: number) => void} shown  A change has reached all four players.
 * @property {() => void} idle  The table now waits for a player.
 * @typedef {(address: string, hooks: Hooks, plan: { game: string, lag: number, patches: boolean }) => Promise<() => void>} Opener
 *   Seats four players, and returns the function that makes the next move.
 */

const SEATS = [0, 1, 2, 3];

/** @type {(url: string, body: object, more?: object) => Promise<any>} */
async function post(url, body, more = {}) {
  const headers = { "content-type": "application/json", ...more };
  const answer = await fetch(`http://${url}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${url}: ${await answer.text()}`);
  return answer.json();
}

/** @type {(url: string, hear: (data: Buffer, socket: WebSocket) => void, headers?: object) => WebSocket} */
function dial(url, hear, headers = {}) {
  const socket = new WebSocket(`ws://${url}`, { perMessageDeflate: false, headers });
  socket.on("message", (data) => hear(data, socket));
  socket.on("close", (code) => {
    throw new Error(`the server closed a socket (${code})`);
  });
  return socket;
}

/** For the peers, where each move makes exactly one push to each player. */
function everyFourth(/** @type {Hooks} */ hooks) {
  let pushes = 0;
  return () => {
    if (++pushes % 4 > 0) return;
    hooks.shown(pushes / 4);
    hooks.idle();
  };
}

/** A place in the toy's hand, or the id of one's oldest card. */
const choice = (game, turn) => (game === "toy" ? turn % 8 : turn);

/** @type {Opener} */
async function boardgame(address, hooks, { game }) {
  const { matchID } = await post(`${address}/games/${game}/create`, { numPlayers: 4 });
  const pushed = everyFourth(hooks);
  const players = [];
  for (const seat of SEATS) {
    const playerID = String(seat);
    const joined = await post(`${address}/games/${game}/${matchID}/join`, {
      playerID,
      playerName: "P",
    });
    const credentials = joined.playerCredentials;
    const socket = dial(`${address}/socket.io/?EIO=4&transport=websocket`, (data, socket) => {
      const text = data.toString("latin1", 0, 20);
      if (text.startsWith(`42/${game},["update"`)) pushed();
      else if (text === "2") socket.send("3");
      else if (text.startsWith("0")) socket.send(`40/${game},`);
      else if (text.startsWith(`42/${game},["sync"`)) socket.emit("seated");
      else if (text.startsWith("40/")) {
        socket.send(`42/${game},${JSON.stringify(["sync", matchID, playerID, credentials, 4])}`);
      }
    });
    await once(socket, "seated");
    players.push({ socket, playerID, credentials });
  }
  let turn = 0;
  return () => {
    const { socket, playerID, credentials } = players[turn % 4];
    const payload = { type: "play", args: [choice(game, turn)], playerID, credentials };
    const update = ["update", { type: "MAKE_MOVE", payload }, turn++, matchID, playerID];
    socket.send(`42/${game},${JSON.stringify(update)}`);
  };
}

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];

/** @type {Opener} */
async function colyseus(address, hooks, { game }) {
  const pushed = everyFourth(hooks);
  const sockets = [];
  let [route, turn] = [`create/${game}`, 0];
  for (const _ of SEATS) {
    const { processId, roomId, sessionId } = await post(`${address}/matchmake/${route}`, {});
    route = `joinById/${roomId}`;
    const socket = dial(
      `${address}/${processId}/${roomId}?sessionId=${sessionId}`,
      (data, socket) => {
        if (data[0] === ROOM_STATE_PATCH && turn > 0) pushed();
        else if (data[0] === JOIN_ROOM) socket.send(Buffer.of(JOIN_ROOM));
        else if (data[0] === ROOM_STATE) socket.emit("seated");
      },
    );
    await once(socket, "seated");
    sockets.push(socket);
  }
  // The message's type and its card, in MessagePack.
  const play = [ROOM_DATA, 0xa4, ...Buffer.from("play"), 0xcd];
  return () => {
    const card = choice(game, turn);
    sockets[turn++ % 4].send(Buffer.of(...play, card >> 8, card));
  };
}

let opened = 0;

/** @type {Opener} */
async function bare(address, hooks) {
  const [pushed, table, sockets] = [everyFourth(hooks), opened++, []];
  for (const seat of SEATS) {
    sockets.push(dial(`${address}/${table}`, pushed));
    await once(sockets[seat], "open");
  }
  let turn = 0;
  return () => sockets[turn % 4].send(JSON.stringify({ kind: "play", card: turn++ }));
}

/** @type {Opener} */
async function tablee(address, hooks, { game, lag, patches }) {
  const timing = { react_ms: 0, round_ms: 0, turn_ms: 600000 };
  const options = game === "arne" ? { rounds: 10 } : {};
  // As a proxy would report it, each table has an address of its own, and so its own quotas.
  const from = { "x-forwarded-for": `127.1.${++opened >> 8}.${opened & 255}` };
  const made = await post(`${address}/api/tables`, { game, name: "P0", options, timing }, from);
  const players = [];
  /** How many players have been sent each version. */
  const reached = new Map();
  let [ids, mover] = [0, null];
  const text = (player) => player.frame.subarray(0, player.size);
  const latest = (player) => player.state ?? JSON.parse(text(player));
  const canPlay = (player) => player.state?.legal.length ?? !text(player).includes('"legal":[]');
  const write = ({ socket }, frame) =>
    lag ? setTimeout(() => socket.send(frame), lag) : socket.send(frame);
  const send = (player, frame) => write(player, JSON.stringify({ id: `${ids++}`, ...frame }));

  /** Like the peers' drivers, it parses no more than it needs: one whole state in four. */
  function skim(player, data, head) {
    // Copied, since keeping each packet would stall this process in its garbage collector.
    if (data.length > player.frame.length) player.frame = Buffer.alloc(2 * data.length);
    player.size = data.copy(player.frame);
    const [version, mover] = [field(data, '"version":'), field(data, '"mover":')];
    return { status: /"status":"(\w+)/.exec(head)[1], version, timer: { mover } };
  }

  function apply(player, data) {
    const frame = JSON.parse(data);
    player.state = frame.type === "state" ? frame : patched(player.state, frame);
    return player.state;
  }

  function hear(player, data) {
    const head = data.toString("latin1", 0, 40);
    if (head.startsWith('{"type":"ping"')) {
      return write(player, `{"type":"pong","n":${field(data, '"n":')}}`);
    }
    if (head.startsWith('{"type":"refused"')) throw new Error(data.toString());
    if (!head.startsWith('{"type":"state"') && !head.startsWith('{"type":"patch"')) return;
    const { status, version, timer } = patches ? apply(player, data) : skim(player, data, head);
    player.since = performance.now();
    if (status === "lobby") return player.socket.emit("seated");
    reached.set(version, (reached.get(version) ?? 0) + 1);
    if (reached.get(version) < 4) return;
    reached.delete(version);
    hooks.shown(version);
    mover = timer?.mover ?? Number.NaN;
    if (status === "over") send(players[0], { type: "start" });
    else if (mover >= 0) hooks.idle();
  }

  for (const seat of SEATS) {
    const join = `${address}/api/tables/${made.code}/join`;
    const { token } = seat === 0 ? made : await post(join, { name: `P${seat}` }, from);
    const player = {
      frame: Buffer.alloc(6000),
      size: 0,
      since: performance.now(),
      socket: dial(`${address}/ws/${made.code}`, (data) => hear(player, data), from),
    };
    await once(player.socket, "open");
    player.socket.send(JSON.stringify({ type: "hello", token, patches }));
    await once(player.socket, "seated");
    players.push(player);
  }
  return () => {
    if (mover === null) return send(players[0], { type: "start" });
    // The mover twice in three, and otherwise anyone who has something to play.
    const player = Math.random() < 2 / 3 ? players[mover] : pick(players.filter(canPlay));
    const { legal, version } = latest(player);
    const think_ms = performance.now() - player.since;
    send(player, { type: "act", action: pick(legal), seen: version, think_ms });
  };
}

/** The number after the first `key` in a frame, or NaN. @type {(data: Buffer, key: string) => number} */
function field(data, key) {
  const start = data.indexOf(key) + key.length;
  return Number.parseInt(data.toString("latin1", start, start + 8), 10);
}

/** @type {<T>(items: T[]) => T} */
const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** @type {Record<string, Opener>} */
export const OPENERS = { tablee, bare, boardgame, colyseus };
