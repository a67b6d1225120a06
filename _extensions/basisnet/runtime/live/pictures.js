// Decodes a picture for basisnet.live.picking, since the browser's Python has no library for that.

import { make } from "./elements.js";

const LONGEST_SIDE = 1024;
const THUMBNAIL = 56;

/** @param {HTMLImageElement | HTMLCanvasElement} picture @param {number} longestSide */
function scaled(picture, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const canvas = make("canvas");
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return context;
}

/**
 * The bytes are its height and width, and then its pixels. An `img` obeys a photograph's orientation.
 * @param {File} file
 */
export async function decode(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Error(
      `${file.name} is not a picture that this browser can read. Try a JPEG or a PNG.`,
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const context = scaled(image, LONGEST_SIDE);
  const { width, height, data } = context.getImageData(
    0,
    0,
    context.canvas.width,
    context.canvas.height,
  );
  const bytes = new Uint8Array(8 + data.length);
  new Uint32Array(bytes.buffer, 0, 2).set([height, width]);
  bytes.set(data, 8);
  return { bytes, thumbnail: scaled(context.canvas, THUMBNAIL).canvas };
}
