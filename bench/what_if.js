// How many what-ifs a second a JavaScript bot gets, beside the same replies echoed by `cat`:
//
//     build/tileyard match pipes bench/what_if.js random --set rounds=1 --step-ms 60000 --log
//     build/tileyard match ctf bench/what_if.js random --set max_ticks=1 --step-ms 60000 --log
"use strict";

const ROUNDS = 9;
const ROUND_MS = 300;

/** @param {NodeJS.ReadableStream} input */
const linesOf = (input) => require("readline").createInterface({ input })[Symbol.asyncIterator]();
const fromReferee = linesOf(process.stdin);

/**
 * Round trips a second, each with the parsing of its reply.
 * @param {NodeJS.WritableStream} to @param {AsyncIterator<string>} from @param {string} line
 */
async function pace(to, from, line) {
  const start = performance.now();
  let trips = 0;
  for (; performance.now() - start < ROUND_MS; trips++) {
    to.write(line + "\n");
    JSON.parse((await from.next()).value);
  }
  return (1000 * trips) / (performance.now() - start);
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** @param {string} scriptLine */
async function measure(scriptLine) {
  const question = JSON.stringify({ type: "what-if", lines: [scriptLine] });
  console.log(question);
  const reply = (await fromReferee.next()).value;
  const cat = require("child_process").spawn("cat");
  const fromCat = linesOf(cat.stdout);
  const [whatIfs, ratios] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    whatIfs.push(await pace(process.stdout, fromReferee, question));
    ratios.push(whatIfs[round] / (await pace(cat.stdin, fromCat, reply)));
  }
  cat.stdin.end();
  const [rate, share] = [median(whatIfs).toFixed(0), median(ratios).toFixed(2)];
  console.error(`${rate} what-ifs a second, of ${reply.length} bytes: ${share} of an echo's pace`);
}

async function main() {
  await fromReferee.next();
  console.log(JSON.stringify({ type: "ready" }));
  for (let seen; (seen = JSON.parse((await fromReferee.next()).value)).type === "step"; ) {
    const actions = Object.entries(seen.legal).map(([seat, slots]) => [seat, slots[0][0]]);
    if (seen.step === 0) await measure(actions[0].join(" "));
    console.log(JSON.stringify({ step: seen.step, actions: Object.fromEntries(actions) }));
  }
  process.exit();
}

void main();
