export const INK = "#211a33";
export const GOLD = "#ffd04d";
export const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number[]} point @param {number} size */
export function write(pen, text, [x, y], size, colour = "#fff", width = 160) {
  Object.assign(pen, {
    font: `bold ${size}px system-ui, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  Object.assign(pen, { lineJoin: "round", lineWidth: 4, strokeStyle: INK, fillStyle: colour });
  pen.strokeText(text, x, y, width);
  pen.fillText(text, x, y, width);
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} point @param {number} radius @param {string} colour */
export function ring(pen, [x, y], radius, colour) {
  Object.assign(pen, { lineWidth: 3, strokeStyle: colour });
  pen.beginPath();
  pen.ellipse(x, y, radius, radius * 0.45, 0, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} box @param {string} colour */
export function panel(pen, [x, y, width, height], colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, 10);
  pen.fill();
}

/** Answers a key before the server can. Upwards it must clear the head and the name.
 * @param {CanvasRenderingContext2D} pen @param {number[]} feet @param {number[]} directions */
export function arrow(pen, [x, y], directions) {
  const [dx, dy] = [0, 1].map((axis) => directions.reduce((sum, way) => sum + STEPS[way][axis], 0));
  if (!dx && !dy) return;
  pen.save();
  pen.translate(x + 30 * dx, y + dy * (dy < 0 ? 82 : 15));
  pen.rotate(Math.atan2(dy, dx));
  const shape = new Path2D("M11 0L0 8V-8Z");
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 1 });
  pen.fill(shape);
  pen.stroke(shape);
  pen.restore();
}

/** A point between two, unless they are too far apart for one step.
 * @param {number[]} from @param {number[]} to @param {number} progress @param {number} limit */
export function glide(from, to, progress, limit) {
  if (Math.hypot(to[0] - from[0], to[1] - from[1]) > limit) return to;
  return to.map((end, axis) => from[axis] + (end - from[axis]) * progress);
}
