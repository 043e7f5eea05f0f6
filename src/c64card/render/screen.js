// Draws a frame of the C64 in a browser. It imports nothing, so a widget or a page can carry it.

/**
 * What `to_data` in web.py gives. The texts are bytes in hexadecimal.
 * @typedef {object} Frame
 * @property {number} columns
 * @property {number} rows
 * @property {string} codes
 * @property {string} colours
 * @property {string} symbols Eight bytes for each code, top row first.
 * @property {string} palette Red, green and blue of each colour.
 * @property {number} background
 * @property {number} border
 */

/**
 * The frame without its border. A canvas that a style shrinks keeps its letters even, while one
 * that it enlarges does not: so choose a `scale` above the size shown.
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 */
export function paint(canvas, frame, scale = 1) {
  const { codes, colours, symbols, palette } = frame;
  const [code, ink, glyphs, rgb] = [codes, colours, symbols, palette].map(bytesOf);
  const image = new ImageData(frame.columns * 8, frame.rows * 8);
  image.data.fill(255);
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, at += 4) {
      const cell = (y >> 3) * frame.columns + (x >> 3);
      const isLit = glyphs[code[cell] * 8 + (y & 7)] & (128 >> (x & 7));
      const colour = 3 * (isLit ? ink[cell] : frame.background);
      for (let channel = 0; channel < 3; channel++)
        image.data[at + channel] = rgb[colour + channel];
    }
  }
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, canvas.width, canvas.height);
}

/**
 * The border's colour, for a style.
 * @param {Frame} frame
 */
export function borderOf({ palette, border }) {
  return `#${palette.slice(6 * border, 6 * border + 6)}`;
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
}
