// The images and their description, which the desktop client uses too.

/** @param {string} path */
const fetchJson = async (path) => (await fetch(path)).json();

export const [spec, site] = await Promise.all(["/assets/assets.json", "/site.json"].map(fetchJson));

/** Numbered images go by folder and number, such as `block/3`. @type {Map<string, HTMLImageElement>} */
const images = new Map();

export const loaded = Promise.allSettled(
  site.images.map((/** @type {string} */ path) => {
    const image = Object.assign(new Image(), { src: `/assets/images/${path}` });
    const numbered = path.match(/^(\w+)\/(\d{3})_/);
    return image
      .decode()
      .then(() =>
        images.set(
          numbered ? `${numbered[1]}/${Number(numbered[2])}` : path.replace(".png", ""),
          image,
        ),
      );
  }),
);

/** @param {string} name */
export const image = (name) => images.get(name);

/** A name with no file draws nothing.
 * @param {CanvasRenderingContext2D} pen @param {string} name @param {number} x @param {number} y */
export function drawImage(pen, name, x, y) {
  const found = images.get(name);
  if (found) pen.drawImage(found, Math.round(x), Math.round(y));
}

/** Draw a row of one of Candy Rush's sheets, as it is at a time, with its anchor on a point.
 * @param {CanvasRenderingContext2D} pen @param {string} name @param {number} row
 * @param {number[]} point @param {number} milliseconds */
export function drawSheet(pen, name, row, [x, y], milliseconds) {
  const { size, anchor, delays_ms } = spec.candy.sheets[name];
  /** @type {number[]} */
  const delays = delays_ms[row % delays_ms.length];
  let left = milliseconds % delays.reduce((sum, delay) => sum + delay);
  let column = 0;
  while (left >= delays[column]) left -= delays[column++];
  const sheet = images.get(`candy/${name}`);
  const [width, height] = size;
  const corner = [Math.round(x - anchor[0]), Math.round(y - anchor[1])];
  if (sheet)
    pen.drawImage(
      sheet,
      column * width,
      row * height,
      width,
      height,
      corner[0],
      corner[1],
      width,
      height,
    );
}

/** A seat's character, standing. @param {string} game @param {number} seat */
export function portrait(game, seat) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 48, height: 69 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  void loaded.then(() => {
    if (game === "candy") drawSheet(pen, seat % 2 ? "child-black" : "child-red", 4, [24, 61], 0);
    else drawImage(pen, `player/${20 * seat + 6}`, 0, 0);
  });
  return canvas;
}
