// The dialog in which a student writes, tries and debugs the page's bot.
import { isInRoom } from "./address.js";
import { runBot } from "./bot.js";
import { packedFile, toBytes, toText } from "./bytes.js";
import { download, element, reasonOf, showNotice } from "./dom.js";
import { listenToOtherTabs, readFile, writeFile } from "./storage.js";

const BOT_FILE = "data:bots/page.js";
const GAME_FILE = "state:bot-game.txt";
const LOG_LINES_KEPT = 300;
const LOG_LINE_LENGTH = 1000;

/**
 * What `tileyard bot new javascript GAME` writes, from the same templates.
 * @param {string} game @param {string} [part] @returns {Promise<string>}
 */
async function starterFor(game, part = "frame") {
  const read = async (/** @type {string} */ name) => toText(await packedFile(`starters/${name}`));
  const template = part === "strategy" ? (await read(game)) || (await read("any")) : await read(part);
  const lines = template.split(/(?<=\n)/).map((line) => {
    const included = /^@include (\w+)/.exec(line);
    return included ? starterFor(game, included[1]) : line;
  });
  return (await Promise.all(lines)).join("");
}

function storedBot() {
  return toText(readFile(BOT_FILE) ?? new Uint8Array());
}

export class BotEditor {
  #dialog = element("bot-editor", HTMLDialogElement);
  #source = element("bot-source", HTMLTextAreaElement);
  #log = element("bot-log", HTMLElement);
  #gameList = element("bot-game", HTMLSelectElement);
  #opponentList = element("bot-opponent", HTMLSelectElement);
  #games;
  /** A starter or a dropped file as it was put in, which may be replaced without asking. */
  #untouched = "";
  /** The starter that was put in last, which gives way to another game's. */
  #starter = "";
  /** The stored bot as this tab last read or wrote it. */
  #stored = "";

  /** @param {Game[]} games @param {(options: Start) => void} startApp */
  constructor(games, startApp) {
    this.#games = games;
    this.#catchUp();
    listenToOtherTabs((name) => name === BOT_FILE && this.#catchUp());
    this.#source.addEventListener("input", () => this.#save());
    this.#gameList.append(...games.map((game) => new Option(game.title, game.name)));
    const lastGame = toText(readFile(GAME_FILE) ?? new Uint8Array());
    if (games.some((game) => game.name === lastGame)) this.#gameList.value = lastGame;
    this.#gameList.addEventListener("change", () => this.#gameChanged());
    this.#listOpponents();
    this.#dialog.addEventListener("close", () => element("stage", HTMLElement).focus());
    const actions = {
      "open-bot": () => this.open(),
      "bot-close": () => this.#dialog.close(),
      "bot-starter": () => this.#useStarter(),
      "bot-save": () => download("bot.js", this.#source.value),
      "bot-run": () => {
        this.#dialog.close();
        this.#log.replaceChildren();
        startApp(this.#trial());
      },
    };
    for (const [id, action] of Object.entries(actions)) {
      element(id, HTMLElement).addEventListener("click", action);
    }
  }

  get #game() {
    return this.#games[this.#gameList.selectedIndex];
  }

  #listOpponents() {
    const players = [...this.#game.bots, "human"];
    this.#opponentList.replaceChildren(...players.map((name) => new Option(name)));
    element("bot-against", HTMLElement).hidden = this.#game.teams.length === 0;
  }

  #gameChanged() {
    this.#listOpponents();
    if (this.#source.value === this.#starter) void this.#useStarter();
    try {
      writeFile(GAME_FILE, toBytes(this.#game.name));
    } catch {
      // Saving the bot itself reports full or blocked storage.
    }
  }

  /** @returns {Start} */
  #trial() {
    const opponents = this.#game.teams.slice(1).map((team) => `${team}=${this.#opponentList.value}`);
    return { game: this.#game.name, seats: ["all=page", ...opponents] };
  }

  /** Takes what another tab has stored, unless there are changes here that couldn't be saved. */
  #catchUp() {
    if (this.#source.value === this.#stored) this.#source.value = this.#stored = storedBot();
  }

  #save() {
    const question = "Another tab has changed the bot. Replace its version with this one?";
    if (storedBot() !== this.#stored && !confirm(question)) {
      this.#source.value = this.#stored = storedBot();
      return;
    }
    try {
      writeFile(BOT_FILE, toBytes(this.#source.value));
      this.#stored = this.#source.value;
    } catch (error) {
      this.#print(`The bot is not saved, so download it. ${reasonOf(error)}`);
    }
  }

  #mayReplace() {
    const text = this.#source.value;
    return !text.trim() || text === this.#untouched || confirm("Replace the bot that is here?");
  }

  async #useStarter() {
    if (!this.#mayReplace()) return;
    const [game, before] = [this.#game, this.#source.value];
    const starter = await starterFor(game.name);
    const wasEdited = this.#source.value !== before && this.#source.value !== this.#untouched;
    if (wasEdited || game !== this.#game) return;
    this.#source.value = this.#untouched = this.#starter = starter;
    this.#save();
  }

  /** @param {string} line */
  #print(line) {
    this.#log.append(line.slice(0, LOG_LINE_LENGTH) + "\n");
    if (this.#log.childNodes.length > LOG_LINES_KEPT) this.#log.firstChild?.remove();
  }

  open() {
    this.#catchUp();
    if (!this.#source.value) void this.#useStarter();
    element("bot-trial", HTMLElement).hidden = isInRoom(); // a trial would leave the room
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** Takes a dropped file as the bot. @param {string} source */
  load(source) {
    this.#catchUp();
    if (source !== this.#source.value && !this.#mayReplace()) return;
    this.#source.value = source;
    this.#untouched = this.#source.value; // the student has this one on disk
    this.#save();
    this.open();
  }

  /** @param {string} greeting @param {LinkListener} listener @returns {Link} */
  run(greeting, listener) {
    if (!this.#source.value.trim()) throw new Error('there is no bot yet: press "Your bot" below');
    showNotice("");
    return runBot(this.#source.value, greeting, listener, {
      print: (line) => this.#print(line),
      fail: (reason) => {
        this.#print(`Stopped: ${reason}`);
        showNotice(`Your bot: ${reason}`);
      },
    });
  }
}
