/** @import {GameInfo, Member, Room, Welcome} from "./types.js" */
import { portrait } from "./assets.js";
import { button, byId, field, make, minutesAndSeconds, onSubmit, setOptions, tell } from "./dom.js";

const SPEEDS = ["classic", "fast", "frantic"];
const MAX_SAID = 100;

/** The waiting room. */
export class RoomScreen {
  /** @type {Room | null} */ room = null;
  #ready = false;
  #joining = false;
  #fillsAt = 0;
  #ask;

  /** @param {(request: object) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    const toggleReady = () => ask({ type: "ready", ready: !this.#ready });
    byId("ready").addEventListener("click", toggleReady);
    byId("rematch").addEventListener("click", () => {
      if (this.#joining) ask({ type: "sit" });
      toggleReady();
    });
    byId("sit").addEventListener("click", () =>
      ask({ type: this.room?.seat === null ? "sit" : "stand" }),
    );
    byId("team").addEventListener("click", () =>
      ask({ type: "sit", team: ((this.room?.seat ?? 0) + 1) % 2 }),
    );
    byId("copy").addEventListener("click", copyLink);
    byId("settings").addEventListener("change", ({ target }) =>
      this.#configure(/** @type {HTMLSelectElement} */ (target)),
    );
    onSubmit("chat-form", () => {
      if (field("say").value.trim()) ask({ type: "chat", text: field("say").value });
      field("say").value = "";
    });
    setInterval(() => this.#showStatus(), 250);
  }

  close() {
    this.room = null;
    byId("said").replaceChildren();
  }

  /** @param {string} name @param {string} text */
  said(name, text) {
    const log = byId("said");
    log.append(make("li", "", make("bdi", "mine", name), ": ", make("bdi", "", text)));
    if (log.children.length > MAX_SAID) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {Room} room @param {Welcome} welcome */
  update(room, { member: me, games }) {
    this.room = room;
    this.#fillsAt = performance.now() + (room.fills_in_ms ?? 0);
    this.#ready = [...room.seats, ...room.spectators].some(
      (each) => each?.member === me && each.ready,
    );
    const info = /** @type {GameInfo} */ (games.find(({ game }) => game === room.game));
    byId("room-title").textContent = `Room ${room.code}`;
    field("link").value = `${location.origin}/r/${room.code}`;
    byId("ready").textContent = this.#ready ? "Not ready" : "Ready";
    // A host who watches bots starts them again; any other spectator wants a seat.
    this.#joining = room.seat === null && room.host !== me;
    byId("rematch").textContent = this.#joining
      ? "Play next"
      : this.#ready
        ? "Waiting…"
        : "Rematch";
    for (const id of ["ready", "rematch"]) byId(id).classList.toggle("primary", !this.#ready);
    byId("sit").textContent = room.seat === null ? "Take a seat" : "Just watch";
    byId("team").hidden = !info.teams.length || room.seat === null;
    byId("seats").className = info.teams.length ? "teams" : "";
    byId("seats").replaceChildren(
      ...room.seats.map((member, seat) => {
        const content = member ? this.#describe(member, room, me, true) : ["Empty"];
        return make("li", member ? "row" : "row empty", portrait(room.game, seat), ...content);
      }),
    );
    byId("spectators").replaceChildren(
      ...room.spectators.map((each) => make("li", "row", ...this.#describe(each, room, me, false))),
    );
    this.#showSettings(room, info, games, room.host === me);
    this.#showStatus();
  }

  /** @param {Member} who @param {Room} room @param {number} me @param {boolean} seated */
  #describe({ member, name, ready, bot, connected, wins }, room, me, seated) {
    const state = !connected ? "Away" : !seated ? "Watching" : ready ? "Ready" : "Not ready";
    const notes = [state, member === room.host && "host", wins && `${wins} won`].filter(Boolean);
    const details = make("small", state === "Ready" ? "ready" : "", notes.join(" · "));
    const text = make("div", member === me ? "mine" : "", make("bdi", "", name), details);
    if (room.host !== me || member === me || bot) return [text];
    return [text, button("×", `Remove ${name}`, () => this.#ask({ type: "kick", member }))];
  }

  #showStatus() {
    const room = this.room;
    if (!room) return;
    const seated = room.seats.filter((member) => member !== null);
    let status = "The match starts when everyone is ready";
    if (room.fills_in_ms !== undefined) {
      status = `Bots fill the empty seats in ${Math.max(0, Math.ceil((this.#fillsAt - performance.now()) / 1000))} s`;
    } else if (seated.length < room.min_players && seated.every(({ ready }) => ready)) {
      status = "Waiting for more players, or bots";
    }
    if (byId("room-status").textContent !== status) byId("room-status").textContent = status;
  }

  /** @param {Room} room @param {GameInfo} info @param {GameInfo[]} games @param {boolean} hosting */
  #showSettings(room, info, games, hosting) {
    const rate = info.tick_rate * room.speed;
    const space = room.seats.filter((member) => !member || member.bot).length;
    const lengths = [
      ...new Set([room.length, ...[1, 2, 3, 5].map((minutes) => minutes * 60 * rate)]),
    ];
    /** @type {Record<string, [unknown, string][]>} */
    const choices = {
      game: games.map(({ game, title }) => [game, title]),
      level: info.levels.map((level) => [level, level]),
      bots: Array.from({ length: Math.max(space, room.bots) + 1 }, (_, count) => [
        count,
        String(count),
      ]),
      bot_level: info.bot_levels.map((level) => [level, level]),
      speed: SPEEDS.slice(0, info.max_speed).map((name, index) => [index + 1, name]),
      length: lengths
        .sort((a, b) => a - b)
        .map((ticks) => [ticks, minutesAndSeconds(ticks / rate)]),
      private: [
        [true, "private"],
        [false, "public"],
      ],
    };
    for (const select of byId("settings").querySelectorAll("select")) {
      setOptions(select, choices[select.name], room[/** @type {keyof Room} */ (select.name)]);
      select.disabled = !hosting;
    }
  }

  /** @param {HTMLSelectElement} select */
  #configure({ name, value }) {
    const changes = { [name]: JSON.parse(value) };
    // The match lasts as long as before.
    if (name === "speed" && this.room)
      changes.length = Math.ceil((this.room.length * changes.speed) / this.room.speed);
    this.#ask({ type: "configure", ...changes });
  }
}

async function copyLink() {
  field("link").select();
  // On plain HTTP there is no `navigator.clipboard`, and the older command still works.
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field("link").value).then(
      () => true,
      () => false,
    ));
  tell(copied ? "The link is copied." : "The link is selected. Copy it from there.", 3);
}
