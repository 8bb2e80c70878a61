// Heads straight for the flag and straight home, and never fires a shot.
"use strict";

/** @type {Record<string, number[]>} */
const STEPS = { wait: [0, 0], up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** @type {Map<string, number>} Squares that a seat keeps coming back to lose their appeal. */
const visits = new Map();

/**
 * @param {any} seen
 * @param {string} seat
 */
function run(seen, seat) {
  const [, flagActions, moves] = seen.legal[seat];
  const { at, team, spawn } = seen.players[seat];
  const carries = flagActions.includes("drop");
  if (carries && seen.map[at[1]][at[0]] === team[0]) return "drop";
  if (flagActions.includes("take")) return "take";
  const goal = carries ? spawn : seen.flags[team === "red" ? "blue" : "red"].at;
  const key = (/** @type {number[]} */ square) => `${seat} ${carries} ${square}`;
  visits.set(key(at), (visits.get(key(at)) ?? 0) + 1);
  const cost = (/** @type {string} */ move) => {
    const [x, y] = [at[0] + STEPS[move][0], at[1] + STEPS[move][1]];
    return Math.abs(goal[0] - x) + Math.abs(goal[1] - y) + (visits.get(key([x, y])) ?? 0);
  };
  return [...moves].sort((a, b) => cost(a) - cost(b))[0];
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (/** @type {string} */ line) => {
    const seen = JSON.parse(line);
    if (seen.type === "start") console.log('{"type":"ready"}');
    if (seen.type !== "step") return;
    const orders = Object.keys(seen.legal).map((seat) => [seat, run(seen, seat)]);
    console.log(JSON.stringify({ step: seen.step, actions: Object.fromEntries(orders) }));
  });
