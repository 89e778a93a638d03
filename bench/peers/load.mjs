// Loads one server on loopback. Usage: node load.mjs '{"server", "port", "pid", "tables", "game", "lag"}'
// Each line of input, [rate, seconds], is a phase, and is answered with what it cost, as JSON.
// A rate is in actions a second over all tables. 0 is idle, and null is as fast as it will go.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { OPENERS } from "./tables.mjs";

const { server, port, pid, tables, ...plan } = JSON.parse(process.argv[2]);

/** The server's CPU time in microseconds, all threads, in user and kernel mode. */
function cpu() {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10000;
}

const memoryKb = () =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

/** Tables that wait for a move, longest first. */
const idle = [];
let [rate, actions, underWay, versions, latencies] = [0, 0, 0, 0, []];

function move(table) {
  table.movedAt = performance.now();
  underWay++;
  table.move();
}

async function open() {
  const table = { movedAt: null };
  const hooks = {
    shown(version) {
      actions++;
      versions += version;
      if (table.movedAt === null) return;
      latencies.push(performance.now() - table.movedAt);
      table.movedAt = null;
      underWay--;
    },
    idle: () => (rate === null ? move(table) : idle.push(table)),
  };
  table.move = await OPENERS[server](`127.0.0.1:${port}`, hooks, plan);
  idle.push(table);
}

async function measure(wanted, seconds) {
  [rate, actions, versions, latencies] = [wanted, 0, 0, []];
  const [began, spent] = [performance.now(), cpu()];
  const elapsed = () => (performance.now() - began) / 1000;
  while (elapsed() < seconds) {
    // Moves that are under way count as made, so a slow server does not get a gentler load.
    const owed = rate === null ? idle.length : Math.floor(rate * elapsed()) - actions - underWay;
    for (const table of idle.splice(0, Math.max(owed, 0))) move(table);
    await sleep(rate ? 1 : 100);
  }
  // The moves under way, and the expiries that they bring, belong to this phase.
  rate = 0;
  while (idle.length < tables) await sleep(1);
  latencies.sort((a, b) => a - b);
  const quantile = (share) => latencies[Math.floor(share * (latencies.length - 1))] ?? 0;
  return {
    seconds: elapsed(),
    actions,
    cpu_us: cpu() - spent,
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
    mean_version: actions ? versions / actions : 0,
  };
}

await open();
const emptyKb = memoryKb();
for (let opened = 1; opened < tables; opened++) await open();
for await (const phase of createInterface(process.stdin)) {
  const result = await measure(...JSON.parse(phase));
  console.log(JSON.stringify({ ...result, kb_per_socket: (memoryKb() - emptyKb) / (4 * tables) }));
}
process.exit(0);
