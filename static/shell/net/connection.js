/**
 * One table's socket. It reconnects by itself, and sends each command again until it is answered.
 */

import { BUILD, PATH } from "./api.js";
import { patched } from "./patch.js";

/**
 * @typedef {import("../game.js").Answer} Answer
 * @typedef {{type: string, [field: string]: unknown}} Command
 * @typedef {(command: Command) => Promise<Answer>} Send
 *
 * How the socket learns when the player pressed, so that the server can judge a race. See
 * input/presses.js.
 * @typedef {object} PressTiming
 * @property {(then: () => void) => void} afterPresses
 * @property {() => number | undefined} lateVersion
 * @property {() => number} pressTime
 */

/** The server pings at least every 10 s, so a longer silence means that the connection is dead. */
const SILENCE_MS = 13_000;
/** A command that has no answer after this long also means that. */
const ANSWER_MS = 4000;
/** The close code with which the server says that reconnecting will not help. */
const FINAL_CLOSE_CODE = 4000;
/** More than one, since a server that was just starting fails a handshake and then answers. */
const HANDSHAKES_TRIED = 3;
const VERSIONS_KEPT = 64;
/**
 * The address that shows whether the server is up. It is never cached, and unlike /healthz it does
 * not depend on the database.
 */
const PROBE = `${PATH}/manifest.webmanifest?probe`;

/**
 * @param {string} code
 * @param {string | (() => object)} who A token, or a function that gives the fields of each `hello`.
 * @param {PressTiming} presses
 * @param {object} listener
 * @param {(frame: any) => void} listener.frame A state, a chat or a notice.
 * @param {() => void} listener.lost The socket has dropped, and a new one will be tried.
 * @param {() => void} listener.back A state has come, so the socket and the server's storage work.
 * @param {() => void} [listener.blocked] HTTP requests work, but no socket has ever opened.
 *   Attempts continue.
 * @param {(why: import("../game.js").Problem) => void} listener.shut The server closed the socket,
 *   and reconnecting will not help.
 */
export function connect(code, who, { afterPresses, lateVersion, pressTime }, listener) {
  /** @type {Map<string, {text: string, resolve: (answer: Answer) => void}>} */
  const unanswered = new Map();
  const watching = new AbortController();
  const prefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** @type {WebSocket | null} */
  let socket = null;
  /** The newest state on this socket. Null before the first. */
  let newest = /** @type {{match: string, version: number} | null} */ (null);
  /** When each recent version of this match first came on this socket. @type {Map<number, number>} */
  const arrivals = new Map();
  let sent = 0;
  let failures = 0;
  let retry = 0;
  /** Counts closed sockets, so that a probe can tell that a newer attempt has begun. */
  let attempt = 0;
  let everOpen = false;
  let blockedHandshakes = 0;
  // This uses Date.now(), because performance.now() stands still while a phone sleeps.
  let deadline = 0;

  const timeoutMs = () => ANSWER_MS * Math.min(failures + 2, 4);

  function dropSocket() {
    attempt++;
    clearTimeout(retry);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = newest = null;
    arrivals.clear();
  }

  function open() {
    dropSocket();
    const thisSocket = new WebSocket(`${location.origin.replace("http", "ws")}${PATH}/ws/${code}`);
    let closeReason = { code: "table_failed" };
    /** The state as the server knows it. Listeners get copies, so that they cannot alter it. */
    let base = {};
    socket = thisSocket;
    deadline = Date.now() + timeoutMs();
    thisSocket.onopen = () => {
      everOpen = true;
      const identity = typeof who === "string" ? { token: who } : who();
      thisSocket.send(JSON.stringify({ type: "hello", ...identity, build: BUILD, patches: true }));
    };
    thisSocket.onmessage = ({ data, timeStamp }) => {
      deadline = Date.now() + SILENCE_MS;
      const frame = JSON.parse(data);
      if (frame.type === "ping") answerPing(thisSocket, frame);
      else if (frame.type === "refused" && !frame.id) closeReason = frame;
      else if (frame.type === "refused" || frame.type === "ack") {
        unanswered.get(frame.id)?.resolve(frame);
        unanswered.delete(frame.id);
      } else if (frame.type === "state" || frame.type === "patch") {
        base = frame.type === "state" ? frame : patched(base, { ...frame, type: "state" });
        const state = structuredClone(base);
        noteState(state, timeStamp);
        listener.frame(state);
      } else listener.frame(frame);
    };
    thisSocket.onclose = (event) => {
      if (event.code !== FINAL_CLOSE_CODE && closeReason.code !== "outdated") return tryAgain();
      close();
      listener.shut(closeReason);
    };
  }

  /**
   * With `seen` and `think_ms`, a ping asks whether this player was quicker than a rival. The pong
   * waits until this player has had that state for `think_ms` too. It is sent after any press that
   * they made in that time.
   * @param {WebSocket} thisSocket @param {{n: number, seen?: number, think_ms?: number}} ping
   */
  function answerPing(thisSocket, { n, seen, think_ms }) {
    const pong = () =>
      socket === thisSocket && thisSocket.send(JSON.stringify({ type: "pong", n }));
    const since = arrivals.get(seen ?? -1);
    // A hidden tab takes no presses, and its timers are slowed.
    if (since === undefined || think_ms == null || document.hidden) return pong();
    const left = since + think_ms - performance.now();
    if (left > 0) setTimeout(afterPresses, Math.ceil(left), pong);
    else afterPresses(pong);
  }

  /** @param {any} state @param {number} at */
  function noteState(state, at) {
    state.received = at;
    if (!newest) for (const { text } of unanswered.values()) socket?.send(text);
    const { match, version } = state;
    if (match !== newest?.match) arrivals.clear();
    newest = { match, version };
    if (!arrivals.has(version)) arrivals.set(version, at);
    if (arrivals.size > VERSIONS_KEPT) arrivals.delete(Math.min(...arrivals.keys()));
    failures = 0;
    listener.back();
  }

  function tryAgain() {
    dropSocket();
    listener.lost();
    // The wait is random, so that all browsers don't reconnect to a restarted server at the same
    // instant.
    const wait = Math.min(150 * 2 ** failures++, 2000) * (0.5 + Math.random() / 2);
    retry = setTimeout(probe, wait);
  }

  /**
   * Opens a socket only once the server answers a request. Firefox holds each new socket back for
   * longer after every failed handshake, up to a minute. A page is never told why a handshake
   * failed, so this is also how it learns that requests work but sockets are blocked.
   */
  async function probe() {
    const mine = attempt;
    const signal = AbortSignal.timeout(timeoutMs());
    const answer = await fetch(PROBE, { method: "HEAD", signal }).catch(() => null);
    if (mine !== attempt) return;
    // A proxy answers 502, 503 or 504 for a server that is away.
    const there = answer !== null && answer.status < 500;
    blockedHandshakes = there ? blockedHandshakes + 1 : 0;
    if (blockedHandshakes === HANDSHAKES_TRIED && !everOpen) listener.blocked?.();
    if (there) open();
    else tryAgain();
  }

  function check() {
    if (socket && Date.now() > deadline) tryAgain();
  }

  function wake() {
    if (socket) check();
    else if (!document.hidden) open();
  }

  function close() {
    dropSocket();
    clearInterval(watchdog);
    watching.abort();
  }

  /** @type {Send} */
  function send(command) {
    const frame = { ...command, id: `${prefix}-${++sent}` };
    if (newest) {
      const seen = lateVersion() ?? newest.version;
      const since = command.type === "act" ? arrivals.get(seen) : undefined;
      const timing = since !== undefined && { seen, think_ms: Math.max(0, pressTime() - since) };
      socket?.send(JSON.stringify({ ...frame, ...timing }));
      deadline = Math.min(deadline, Date.now() + ANSWER_MS);
    }
    // The copy that may be sent again has no timing, which would mean nothing on another socket.
    const text = JSON.stringify(frame);
    return new Promise((resolve) => unanswered.set(frame.id, { text, resolve }));
  }

  const watchdog = setInterval(check, 1000);
  const { signal } = watching;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("pageshow", wake, { signal });
  addEventListener("pagehide", dropSocket, { signal });
  addEventListener("online", open, { signal });
  open();
  return { send, close };
}
