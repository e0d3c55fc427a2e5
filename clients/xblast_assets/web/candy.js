/** @import {Moment, Scene, Start} from "./types.js" */
import { drawSheet, spec } from "./assets.js";
import { readCandy } from "./candy-frame.js";
import { CandyMap, TEAMS, TILE } from "./candy-map.js";
import { arrow, GOLD, glide, INK, panel, ring, write } from "./drawing.js";

/** @typedef {ReturnType<typeof readCandy>} View */

const BAR = 48;
const CAMERA_LAG_MS = 70;
const POINTS = [0, 1, 3, 5, 10];
const [SAFE, SKATING, CHILLED] = [1, 2, 4];
const look = spec.candy;

/** @param {number[]} cell */
const centre = (cell) => cell.map((n) => (n + 0.5) * TILE);
/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) =>
  most < least ? (least + most) / 2 : Math.min(Math.max(value, least), most);
/** @param {{place: number[]} | undefined} was @param {{place: number[]}} is @param {number} progress */
const between = (was, is, progress) =>
  glide((was ?? is).place, is.place, progress, 1).map((n) => n * TILE);

/** @implements {Scene} */
export class CandyScene {
  goal = "Gather sweets, cut across their trails, bank at your base.";
  unit = "Points";
  actionOrder = 0;
  /** @type {number[] | null} */ #camera = null;
  #drawnAt = 0;
  #followed = 0;

  /** @param {Start} start */
  constructor(start) {
    this.start = start;
    this.map = new CandyMap(start.setup);
  }

  /** @param {boolean} narrow */
  size(narrow) {
    return narrow ? [520, 720] : spec.picture;
  }

  /** @param {number[]} held */
  order(held) {
    return held.reduce((bits, direction) => bits | (8 >> direction), 0);
  }

  /** @param {number[]} winners */
  verdict(winners) {
    return `${look.teams[winners[0] % 2]} wins!`;
  }

  /** @param {Uint8Array} before @param {Uint8Array} frame */
  sounds(before, frame) {
    const [old, view] = [before, frame].map(readCandy);
    const [was, me] = [old, view].map(({ players }) => players[this.#followed]);
    const gained = me.trail.length - was.trail.length;
    const taken = old.placements.some((item, index) => item && !view.placements[index]);
    if (gained > 0) return [taken && gained === 1 ? "pickup" : "steal"];
    if (gained < 0) return [view.scores[me.team] > old.scores[me.team] ? "bank" : "hurt"];
    const effects = me.effects & ~was.effects;
    return effects & CHILLED ? ["hurt"] : effects & (SAFE | SKATING) ? ["bonus"] : [];
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} size @param {Moment} moment */
  draw(pen, [width, height], moment) {
    const [old, view] = [moment.before, moment.frame].map(readCandy);
    const players = view.players.filter(({ pose }) => pose);
    this.#followed = this.start.seat ?? players[moment.follow % players.length].seat;
    const feet = view.players.map((player) =>
      between(old.players[player.seat], player, moment.progress),
    );
    const box = this.#follow(feet[this.#followed], [width, height - BAR], moment.now);
    pen.fillStyle = INK;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.translate(-box[0], BAR - box[1]);
    const standing = [
      ...this.map.sprites(pen, "sorted", box),
      ...this.#sprites(pen, old, view, feet, moment),
    ];
    const ground = this.map.sprites(pen, "ground", box);
    for (const { draw } of [
      ...ground,
      ...standing.sort((a, b) => a.y - b.y),
      ...this.map.sprites(pen, "front", box),
    ])
      draw();
    for (const { seat, team, effects } of players) {
      const [x, y] = feet[seat];
      write(
        pen,
        this.start.names[seat] ?? "",
        [x, y - 66],
        14,
        seat === this.#followed ? GOLD : look.colours[team],
      );
      if (effects & (SKATING | CHILLED))
        ring(pen, feet[seat], 22, effects & CHILLED ? "#5ac8ff" : "#4fd6a8");
    }
    arrow(pen, feet[this.#followed], [...new Set(moment.held)]);
    this.#drawWayHome(pen, view.players[this.#followed], box);
    pen.restore();
    this.#drawBar(pen, width, view.scores, moment.clock);
  }

  /** @param {number[]} target @param {number[]} size @param {number} now */
  #follow(target, size, now) {
    const closing = 1 - Math.exp((this.#drawnAt - now) / CAMERA_LAG_MS);
    this.#camera = glide(this.#camera ?? target, target, closing, Infinity);
    this.#drawnAt = now;
    const bounds = this.start.setup.camera.map((/** @type {number} */ n) => n * TILE);
    const corner = this.#camera.map((middle, axis) =>
      Math.round(
        clamp(middle - size[axis] / 2, bounds[axis], bounds[axis] + bounds[axis + 2] - size[axis]),
      ),
    );
    return [...corner, ...size];
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} old @param {View} view
   * @param {number[][]} feet @param {Moment} moment */
  #sprites(pen, old, view, feet, { progress, now }) {
    /** @type {{y: number, draw: () => void}[]} */
    const sprites = [];
    /** @param {string} sheet @param {number} row @param {number[]} place @param {number} phase */
    const add = (sheet, row, place, phase) =>
      sprites.push({ y: place[1], draw: () => drawSheet(pen, sheet, row, place, now + phase) });
    const { patrons, placements } = this.start.setup;
    for (const team of [0, 1]) add("patrons", team, centre(patrons[team]), 0);
    view.placements.forEach((item, index) => {
      if (item) add("items", item - 1, centre(placements[index]), 130 * index);
    });
    view.flying.forEach((sweet, slot) => {
      const place = between(old.flying[slot], sweet, progress);
      if (sweet.item) add(`items-${TEAMS[sweet.item >> 4]}`, (sweet.item % 16) - 1, place, 0);
    });
    for (const { seat, team, pose, effects, trail } of view.players) {
      trail.forEach((sweet, slot) => {
        const place = between(old.players[seat].trail[slot], sweet, progress);
        place[1] -= 1; // Behind its owner, who would else vanish under a trail at rest.
        add(`items-${TEAMS[team]}`, sweet.item - 1, place, 90 * slot);
        if (effects & SAFE) add("safe", 0, place, 0);
      });
      if (pose) add(`child-${TEAMS[team]}`, pose - 1, feet[seat], 140 * seat);
    }
    return sprites;
  }

  /** At the edge nearest the base, what the trail is worth.
   * @param {CanvasRenderingContext2D} pen @param {View["players"][0]} me @param {number[]} box */
  #drawWayHome(pen, { team, trail }, [left, top, width, height]) {
    if (!trail.length) return;
    const home = centre(this.start.setup.spawns[team]);
    const [x, y] = [
      clamp(home[0], left + 54, left + width - 54),
      clamp(home[1] + 36, top + 20, top + height - 20),
    ];
    panel(pen, [x - 48, y - 14, 96, 28], look.panels[team]);
    write(pen, `Bank ${trail.reduce((sum, { item }) => sum + POINTS[item], 0)}`, [x, y + 1], 16);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number[]} scores @param {string} clock */
  #drawBar(pen, width, scores, clock) {
    pen.fillStyle = INK;
    pen.fillRect(0, 0, width, BAR);
    write(pen, clock, [width / 2, BAR / 2], 28);
    const span = Math.min(300, width / 2 - 52);
    scores.forEach((score, team) => {
      const left = width / 2 + (team ? 46 : -46 - span);
      panel(pen, [left, 5, span, 38], look.panels[team]);
      write(pen, look.teams[team], [left + (span - 56) / 2 + 6, BAR / 2], 15, "#fff", span - 70);
      write(pen, String(score), [left + span - 30, BAR / 2 + 1], 24, "#fff", 50);
    });
  }
}
