// Plays the final's games one after another, and fills in the bracket as each one ends.
const PAUSE_MS = 3500; // for the hall to take in a result

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
const hall = all(document, ".hall")[0];
const ties = all(document, ".tie");
const games = all(document, ".game");
const openers = (ties.length + 1) / 2;

/** @template {keyof HTMLElementTagNameMap} T @param {Element} parent @param {T} tag */
const add = (parent, tag, text = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
const controls = Object.assign(document.createElement("div"), { className: "controls" });
hall.before(controls);
const nextButton = add(controls, "button", "Start the final");
const resultsButton = add(controls, "button", "Show all results");
const caption = Object.assign(add(controls, "p"), { role: "status" });
const player = Object.assign(add(hall, "iframe"), { title: "Game", src: "tileyard.html#embedded" });

let watched = 0; // how many games have their result shown
let playing = false;
let playerIsReady = false;
let timer = 0;

/** @param {HTMLElement} game */
const tieOf = (game) => /** @type {HTMLElement} */ (game.closest(".tie"));
/** @param {HTMLElement} tie */
const namesIn = (tie) => all(tie, "bdi").map((name) => name.textContent);
/** @param {HTMLElement} tie */
const winnerOf = (tie) => all(tie, ".through bdi")[0]?.textContent;
/** @param {HTMLElement} tie */
const isOver = (tie) => all(tie, ".game").every((game) => games.indexOf(game) < watched);
/** @param {number} halves */
const points = (halves) => (halves === 1 ? "" : Math.floor(halves / 2)) + (halves % 2 ? "½" : "");

/** @param {HTMLElement} tie @param {number} index */
function drawTie(tie, index) {
  const seen = all(tie, ".game").filter((game) => games.indexOf(game) < watched);
  const halves = seen.reduce((sum, game) => sum + Number(game.dataset.outcome), 0);
  const feeders = index < openers ? [] : ties.slice(2 * (index - openers), 2 * (index - openers + 1));
  all(tie, ".side").forEach((side, which) => {
    const from = feeders.find((feeder) => winnerOf(feeder) === namesIn(tie)[which]);
    side.classList.toggle("secret", !!from && !isOver(from));
    if (from) side.style.order = String(feeders.indexOf(from)); // or its row would hint at its rival
    all(side, "b")[0].textContent = seen.length ? points(which ? 2 * seen.length - halves : halves) : "";
  });
  tie.classList.toggle("undecided", !isOver(tie));
  tie.classList.toggle("now", playing && tie === tieOf(games[watched]));
}

function draw() {
  ties.forEach(drawTie);
  hall.classList.toggle("showing", playing || timer !== 0);
  nextButton.hidden = resultsButton.hidden = watched === games.length;
  const champion = winnerOf(ties[ties.length - 1]);
  if (watched === games.length && champion) caption.textContent = `${champion} wins the final!`;
}

function sendGame() {
  const message = { tileyard: "open", name: "final.replay", text: games[watched].dataset.replay };
  if (playerIsReady) player.contentWindow?.postMessage(message, "*");
}

function playNext() {
  clearTimeout(timer);
  timer = 0;
  playing = watched < games.length;
  if (playing) {
    const game = games[watched];
    caption.textContent = `${namesIn(tieOf(game)).join(" against ")}, ${game.textContent}`;
    nextButton.textContent = "Next game";
    sendGame();
  }
  draw();
}

function showResult() {
  const game = games[watched++];
  const [higher, lower] = namesIn(tieOf(game));
  const result = [`${lower} wins.`, "A draw.", `${higher} wins.`][Number(game.dataset.outcome)];
  const winner = isOver(tieOf(game)) && winnerOf(tieOf(game));
  caption.textContent = winner ? `${result} ${winner} goes through.` : result;
  playing = false;
  timer = setTimeout(playNext, PAUSE_MS);
  draw();
}

nextButton.addEventListener("click", () => {
  if (playing) showResult();
  playNext();
});
resultsButton.addEventListener("click", () => {
  watched = games.length;
  playNext();
});
addEventListener("message", ({ source, data }) => {
  if (source !== player.contentWindow) return;
  if (data?.tileyard === "ready") playerIsReady = true;
  if (data?.tileyard === "ready" && playing) sendGame();
  if (data?.tileyard === "ended" && playing) showResult();
});
draw();
