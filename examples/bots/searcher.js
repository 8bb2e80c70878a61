// A bot for Pipes that searches. It knows none of the rules: it asks the referee what would happen
// after each way to spend its turn, and takes the way that leads to the best position.
//
//     tileyard match pipes examples/bots/searcher.js rookie --games 20
"use strict";

const DEPTH = 2; // actions to look ahead, which is a whole turn under the usual options
const SHARE_OF_TIME = 0.5; // of step_ms, after which it takes the best that it has found
const LEAK_COST = 8; // in water, for each unit that the pipe holds
const BROKEN_PUMP_COST = 2;
const NEARNESS_WORTH = 6;

const input = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
/** @type {any[]} Messages that came while it was waiting for something else. */
const backlog = [];

/** @param {object} message */
const send = (message) => console.log(JSON.stringify(message));

/** The next message of the referee's. @returns {Promise<any>} */
async function receive() {
  const line = await input.next();
  return line.done ? process.exit() : JSON.parse(line.value);
}

/** The observation after these script lines. @param {string[]} lines @returns {Promise<any>} */
async function whatIf(lines) {
  send({ type: "what-if", lines });
  for (;;) {
    const message = await receive();
    if (message.type === "would") return message;
    backlog.push(message); // the game went on without us
  }
}

/**
 * How many moves each pipe and element is from a place.
 * @param {any} seen @param {string} from @returns {Map<string, number>}
 */
function distancesFrom(seen, from) {
  const distances = new Map([[from, 0]]);
  for (const [place, distance] of distances) {
    const neighbours =
      seen.pipes[place]?.ends ??
      Object.keys(seen.pipes).filter((name) => seen.pipes[name].ends.includes(place));
    for (const next of neighbours) {
      if (next && !distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

/** The water that runs into a pipe in a turn. @param {any} seen @param {string} name */
function flowInto(seen, name) {
  const isFed = seen.pipes[name].ends.some((/** @type {string} */ end) => {
    const element = seen.elements[end];
    if (element?.kind === "spring") return true;
    if (element?.out !== name || element.broken) return false;
    return element.in && !seen.pipes[element.in].leaking;
  });
  return isFed ? seen.pipes[name].capacity : 0;
}

/**
 * How good a position is for a team. Damage will cost the plumbers water, and a team does well to
 * be near its next jobs. This is the part to improve.
 * @param {any} seen @param {string} team
 */
function evaluate(seen, team) {
  const mends = team === "plumbers";
  const friends = Object.values(seen.players).filter((player) => player.team === team);
  const distances = friends.map((friend) => distancesFrom(seen, friend.on));
  /** @param {string} place */
  const nearness = (place) => 1 / (1 + Math.min(...distances.map((to) => to.get(place) ?? 99)));
  let lead = seen.delivered - seen.spilled;
  let prospects = 0;
  for (const [name, pipe] of Object.entries(seen.pipes)) {
    lead += pipe.leaking || pipe.ends.includes(null) ? -LEAK_COST * pipe.capacity : pipe.water / 2;
    if (pipe.leaking === mends) prospects += flowInto(seen, name) * nearness(name);
  }
  for (const [name, element] of Object.entries(seen.elements)) {
    if (element.broken) lead -= BROKEN_PUMP_COST;
    if (element.broken && mends) prospects += (BROKEN_PUMP_COST / LEAK_COST) * nearness(name);
  }
  return (mends ? lead : -lead) + NEARNESS_WORTH * prospects;
}

/**
 * The best way on from the position `seen`, which `lines` lead to.
 * @param {any} seen @param {string} seat @param {string[]} lines @param {number} deadline
 * @returns {Promise<{value: number, lines: string[]}>}
 */
async function search(seen, seat, lines, deadline) {
  if (!seen.legal[seat] || lines.length === DEPTH) return { value: evaluate(seen, seen.players[seat].team), lines };
  let best = { value: -Infinity, lines };
  for (const action of seen.legal[seat][0]) {
    if (/^(direct|detach) /.test(action)) continue; // their worth shows only after many turns
    const next = [...lines, action];
    const found = await search(await whatIf(next), seat, next, deadline);
    if (found.value > best.value) best = found;
    if (performance.now() > deadline) break;
  }
  return best;
}

async function main() {
  const start = await receive();
  send({ type: "ready" });
  for (;;) {
    const seen = backlog.shift() ?? (await receive());
    if (seen.type === "end") process.exit();
    const [seat] = Object.keys(seen.legal);
    const deadline = performance.now() + SHARE_OF_TIME * start.step_ms;
    const { value, lines } = await search(seen, seat, [], deadline);
    const note = `${lines.join(", then ")} is worth ${value.toFixed(1)}`;
    send({ step: seen.step, actions: { [seat]: lines[0] }, note });
  }
}

void main();
