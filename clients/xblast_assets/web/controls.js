// From keys, gamepads and the touch pad to the directions that are held.
import { byId } from "./dom.js";

const ACTION = 4;
/** By position, so that WASD is ZQSD on an AZERTY keyboard. @type {Record<string, number>} */
const KEYS = {
  KeyW: 0,
  KeyD: 1,
  KeyS: 2,
  KeyA: 3,
  ArrowUp: 0,
  ArrowRight: 1,
  ArrowDown: 2,
  ArrowLeft: 3,
  Space: ACTION,
};
// North, east, south, west and the action, in the standard mapping.
const PAD_BUTTONS = [12, 15, 13, 14, 0];

export class Controls {
  active = false;
  /** In the order of pressing. @type {Map<string, number>} */ #held = new Map();
  #onChange;
  #onAction;

  /** @param {() => void} onChange @param {() => void} onAction */
  constructor(onChange, onAction) {
    this.#onChange = onChange;
    this.#onAction = onAction;
    addEventListener("keydown", (event) => {
      if (!this.active || !(event.code in KEYS) || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      this.#set(event.code, KEYS[event.code]);
    });
    addEventListener("keyup", (event) => this.#set(event.code, null));
    addEventListener("blur", () => this.#releaseAll());
    document.addEventListener("visibilitychange", () => this.#releaseAll());
    this.#listenToTouch();
  }

  /** The newest last. */
  get held() {
    return [...this.#held.values()].filter((role) => role !== ACTION);
  }

  /** Gamepads have no events, so this is called for every picture. */
  poll() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    PAD_BUTTONS.forEach((index, role) => {
      this.#set(`button ${index}`, pads.some((pad) => pad.buttons[index]?.pressed) ? role : null);
    });
    const [x, y] = [0, 1].map((axis) => pads.reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0));
    this.#tilt("stick", x, y);
  }

  #listenToTouch() {
    const pad = byId("pad");
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (!event.buttons) return;
      const { x, y, width, height } = pad.getBoundingClientRect();
      this.#tilt("touch", (2 * (event.x - x)) / width - 1, (2 * (event.y - y)) / height - 1);
    };
    pad.addEventListener("pointerdown", move);
    pad.addEventListener("pointermove", move);
    for (const end of ["pointerup", "pointercancel"])
      pad.addEventListener(end, () => this.#tilt("touch", 0, 0));
    byId("action").addEventListener("pointerdown", this.#onAction);
    byId("touch").addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** The stronger axis is held last, for a game that takes one direction at a time.
   * @param {string} source @param {number} x @param {number} y */
  #tilt(source, x, y) {
    const axes = [
      { size: Math.abs(x), way: x > 0 ? 1 : 3 },
      { size: Math.abs(y), way: y > 0 ? 2 : 0 },
    ];
    const [weak, strong] = axes.sort((a, b) => a.size - b.size);
    const tilted = strong.size > 0.3;
    const ways = [
      tilted && weak.size > strong.size / 2 ? weak.way : null,
      tilted ? strong.way : null,
    ];
    if (ways.every((way, index) => way === (this.#held.get(`${source} ${index}`) ?? null))) return;
    ways.forEach((way, index) => {
      this.#held.delete(`${source} ${index}`);
      if (way !== null) this.#held.set(`${source} ${index}`, way);
    });
    this.#onChange();
  }

  /** @param {string} source @param {number | null} role */
  #set(source, role) {
    if (this.#held.has(source) === (role !== null)) return;
    if (role === null) this.#held.delete(source);
    else this.#held.set(source, role);
    if (role === ACTION) this.#onAction();
    else this.#onChange();
  }

  #releaseAll() {
    this.#held.clear();
    this.#onChange();
  }
}
