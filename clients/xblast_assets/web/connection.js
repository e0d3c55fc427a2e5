/** @import {Message, Welcome} from "./types.js" */

const OPEN_MS = 8000;
const SILENCE_MS = 15000;
// Every tick sends something, so in a match this much silence means a dead connection.
const MATCH_SILENCE_MS = 1500;
const RESUME_MS = 30000;
const MAX_HOPS = 3;
const PASSING_FAULTS = ["lost", "timeout", "server_full", "too_many_connections"];

export class Refusal extends Error {
  /** @param {{code: string, message: string, address?: string}} failure */
  constructor({ code, message, address }) {
    super(message);
    this.code = code;
    this.address = address;
  }
}

const lost = () =>
  new Refusal({ code: "lost", message: "The server cannot be reached. Try again in a moment." });

/** A session with the server, which outlives its sockets and a reload of the page. */
export class Connection {
  /** @type {Welcome | null} */ welcome = null;
  name = "";
  password = "";
  rttMs = 0;
  inMatch = false;
  /** @type {(value: Message | Uint8Array) => void} */ onValue = () => {};
  /** @type {(resuming: boolean) => void} */ onResuming = () => {};
  /** @type {(why: Refusal) => void} */ onEnded = () => {};

  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Map<number, {resolve: (answer: Message) => void, reject: (why: Refusal) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #watchdog = 0;
  #fleetHosts;

  /** @param {string[]} fleetHosts Other hosts that we may be sent to; `*.` starts a wildcard. */
  constructor(fleetHosts) {
    this.#fleetHosts = fleetHosts;
  }

  /** Start a new session. @param {string} address */
  async open(address = location.host) {
    await this.#greet(address, undefined);
  }

  /** Take up the session that this tab had before it was reloaded, if that is still held. */
  async restore() {
    const saved = JSON.parse(sessionStorage.getItem("session") ?? "null");
    if (!saved) return;
    this.password = saved.password;
    await this.#greet(saved.address, saved.token).catch(() => sessionStorage.removeItem("session"));
  }

  /** @param {object | number} value */
  send(value) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(value));
  }

  /** Send a request, to another server of the fleet if need be. @param {object} request */
  async ask(request) {
    for (let hops = 0; ; hops++) {
      try {
        return await this.#exchange(hops ? { ...request, redirected: true } : request);
      } catch (error) {
        const address = error instanceof Refusal ? error.address : undefined;
        if (!address || hops === MAX_HOPS || !this.#mayVisit(address)) throw error;
        await this.open(address);
      }
    }
  }

  /** @param {string} address */
  #mayVisit(address) {
    const { hostname } = new URL(`http://${address}`);
    return [location.hostname, `*.${location.hostname}`, ...this.#fleetHosts].some((host) =>
      host.startsWith("*.") ? hostname.endsWith(host.slice(1)) : hostname === host,
    );
  }

  /** @param {object} request @returns {Promise<Message>} */
  #exchange(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw lost();
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.send({ ...request, id: this.#lastId });
    });
  }

  /** @param {string} address @param {string | undefined} token */
  async #greet(address, token) {
    this.#close(lost());
    const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${address}/ws`);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#receive(data, address);
    socket.onclose = () => this.#fail(lost());
    this.#expect(OPEN_MS);
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      this.#waiting.set(0, { resolve, reject });
    });
    const sentAt = performance.now();
    const password = this.password || undefined;
    await this.#exchange({ type: "hello", version: 1, name: this.name, token, password });
    this.rttMs = Math.round(performance.now() - sentAt);
  }

  /** @param {string | ArrayBuffer} data @param {string} address */
  #receive(data, address) {
    if (typeof data === "string") this.#take(JSON.parse(data), address);
    else this.onValue(new Uint8Array(data));
    if (this.#socket) this.#expect(this.inMatch ? MATCH_SILENCE_MS : SILENCE_MS);
  }

  /** @param {Message} message @param {string} address */
  #take(message, address) {
    const asker = this.#waiting.get(message.id ?? -1);
    if (message.type === "error" && message.fatal) return this.#fail(new Refusal(message));
    this.#waiting.delete(message.id ?? -1);
    if (message.type === "error" && asker) return asker.reject(new Refusal(message));
    if (message.type === "ping") {
      this.rttMs = message.rtt_ms || this.rttMs;
      this.send({ type: "pong", n: message.n });
    } else if (message.type === "welcome") {
      this.welcome = message;
      const home = message.address && this.#mayVisit(message.address) ? message.address : address;
      const session = { token: message.token, address: home, password: this.password };
      sessionStorage.setItem("session", JSON.stringify(session));
    }
    this.onValue(message);
    asker?.resolve(message);
  }

  /** @param {number} milliseconds */
  #expect(milliseconds) {
    clearTimeout(this.#watchdog);
    // The second wait is for when the page itself was held up, and messages are queued.
    this.#watchdog = setTimeout(() => {
      this.#watchdog = setTimeout(() => this.#fail(lost()), 100);
    }, milliseconds);
  }

  /** @param {Refusal} why */
  #close(why) {
    clearTimeout(this.#watchdog);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.welcome = null;
    this.inMatch = false;
    for (const { reject } of this.#waiting.values()) reject(why);
    this.#waiting.clear();
  }

  /** @param {Refusal} why */
  #fail(why) {
    const hadSession = this.welcome !== null;
    this.#close(why);
    if (hadSession) void this.#resume(why);
  }

  /** @param {Refusal} fault */
  async #resume(fault) {
    const { token, address } = JSON.parse(sessionStorage.getItem("session") ?? "{}");
    const deadline = performance.now() + RESUME_MS;
    let why = fault;
    for (
      let pause = 100;
      PASSING_FAULTS.includes(why.code) && performance.now() < deadline;
      pause = Math.min(2 * pause, 2000)
    ) {
      this.onResuming(true);
      try {
        await this.#greet(address, token);
        return this.onResuming(false);
      } catch (error) {
        why = /** @type {Refusal} */ (error);
      }
      await new Promise((wake) => setTimeout(wake, pause * (0.5 + Math.random() / 2)));
      if (this.#socket) return this.onResuming(false); // The player has started afresh.
    }
    sessionStorage.removeItem("session");
    this.onEnded(why);
  }
}
