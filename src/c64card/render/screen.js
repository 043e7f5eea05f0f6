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
 * One pixel of the canvas for each of the C64's, without the border. The page's style enlarges it.
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 */
export function paint(canvas, frame) {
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
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d")?.putImageData(image, 0, 0);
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
