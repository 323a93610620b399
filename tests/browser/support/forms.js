// The astronaut's portrait, saved in the ways in which people's photos arrive.

import sharp from "sharp";
import { portrait } from "./settings.js";

export const astronaut = () => sharp(portrait("astronaut.png"));

/** Her eyes and mouth, as fractions of the photo. */
export const MARKS = [
  [0.398, 0.198],
  [0.482, 0.203],
  [0.437, 0.285],
];

/** In a wide photo, where a phone shows her eyes 6 px apart. */
export function smallFace() {
  return astronaut().resize(240).extend({ left: 500, right: 260, top: 300, bottom: 210 }).png().toBuffer();
}

export const SMALL_MARKS = MARKS.map(([x, y]) => [(500 + 240 * x) / 1000, (300 + 240 * y) / 750]);

/** With her eyes and brow painted out, the detector still finds a face, but the mesh does not. */
export function unclearFace() {
  const patch = { create: { width: 110, height: 72, channels: 3, background: "#888" } };
  return astronaut()
    .composite([{ input: patch, left: 170, top: 50 }])
    .png()
    .toBuffer();
}

/** For each EXIF orientation: whether the stored pixels are mirrored, and how far they are then turned. */
const STORED = [
  [false, 0],
  [true, 0],
  [false, 180],
  [true, 180],
  [true, 270],
  [false, 270],
  [true, 90],
  [false, 90],
];

async function oriented(orientation) {
  const [mirrored, turn] = STORED[orientation - 1];
  const pixels = await astronaut().flop(mirrored).toBuffer();
  return sharp(pixels).rotate(turn).withMetadata({ orientation }).jpeg({ quality: 92 }).toBuffer();
}

/** sharp writes no BMP. The portrait's rows need no padding. */
async function bmp() {
  const { data, info } = await astronaut().flip().removeAlpha().raw().toBuffer({ resolveWithObject: true });
  for (let at = 0; at < data.length; at += 3) data.subarray(at, at + 3).reverse();
  const header = new Uint32Array([54 + data.length, 0, 54, 40, info.width, info.height, 0x180001, 0, 0, 0, 0, 0, 0]);
  return Buffer.concat([Buffer.from("BM"), Buffer.from(header.buffer), data]);
}

/** One page that is a JPEG, as a scanner writes it. */
async function pdf() {
  const jpeg = (await astronaut().jpeg({ quality: 92 }).toBuffer()).toString("latin1");
  const stream = (keys, data) => `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 512 512] /Contents 4 0 R /Resources << /XObject << /Scan 5 0 R >> >> >>",
    stream("", "512 0 0 512 0 0 cm /Scan Do"),
    stream(
      "/Subtype /Image /Width 512 /Height 512 /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode",
      jpeg,
    ),
  ];
  let [body, table] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
  for (const [at, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${body}${table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`, "latin1");
}

export const FORMS = {
  JPEG: () => astronaut().jpeg().toBuffer(),
  "progressive JPEG": () => astronaut().jpeg({ progressive: true }).toBuffer(),
  "grey JPEG": () => astronaut().toColourspace("b-w").jpeg().toBuffer(),
  "CMYK JPEG": () => astronaut().toColourspace("cmyk").withIccProfile("cmyk").jpeg({ quality: 92 }).toBuffer(),
  "Display P3 JPEG": () => astronaut().withIccProfile("p3").jpeg({ quality: 92 }).toBuffer(),
  "palette PNG": () => astronaut().png({ palette: true, effort: 1 }).toBuffer(),
  "PNG with alpha": () => astronaut().ensureAlpha(0.95).png().toBuffer(),
  "16-bit PNG": () => astronaut().toColourspace("rgb16").png().toBuffer(),
  WebP: () => astronaut().webp({ quality: 90 }).toBuffer(),
  TIFF: () => astronaut().tiff({ compression: "lzw" }).toBuffer(),
  "TIFF of JPEG tiles": () => astronaut().tiff({ compression: "jpeg", quality: 92, tile: true }).toBuffer(),
  GIF: () => astronaut().gif({ effort: 1 }).toBuffer(),
  PDF: pdf,
  BMP: bmp,
  AVIF: () => astronaut().avif({ quality: 80, effort: 0 }).toBuffer(),
  "tilted print": () => astronaut().rotate(35, { background: "#654" }).jpeg({ quality: 92 }).toBuffer(),
  ...Object.fromEntries(STORED.map((_, at) => [`orientation ${at + 1}`, () => oriented(at + 1)])),
};
