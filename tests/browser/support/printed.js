// Reads a poster as a printer and a phone would.

import { PDFiumLibrary } from "@hyzyla/pdfium";
import jsQR from "jsqr";
import sharp from "sharp";

const DOTS_PER_INCH = 150;

/** A PDF's words, and what its QR code holds once it is rendered. */
export async function readPdf(bytes) {
  const library = await PDFiumLibrary.init();
  const document = await library.loadDocument(bytes);
  const page = document.getPage(0);
  const text = page.getText();
  const { data, width, height } = await page.render({ scale: DOTS_PER_INCH / 72, render: "bitmap" });
  document.destroy();
  library.destroy();
  return { text, code: jsQR(new Uint8ClampedArray(data), width, height)?.data };
}

/** A picture's size, its QR code, and whether it has a colour. */
export async function readPicture(bytes) {
  const { data, info } = await sharp(bytes).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const isAt = (colour, at) =>
    at % 4 === 0 && colour.every((value, channel) => Math.abs(data[at + channel] - value) < 8);
  return {
    size: [info.width, info.height],
    code: () => jsQR(new Uint8ClampedArray(data), info.width, info.height)?.data,
    has: (colour) => data.some((_, at) => isAt(colour, at)),
  };
}

/** A file of one colour, for a picker. */
export async function swatch([r, g, b]) {
  const picture = sharp({ create: { width: 300, height: 400, channels: 3, background: { r, g, b } } });
  return { name: "swatch.png", mimeType: "image/png", buffer: await picture.png().toBuffer() };
}
