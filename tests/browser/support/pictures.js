import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PNG } from "pngjs";
import { portrait, setting } from "./settings.js";

export const decode = (bytes) => PNG.sync.read(bytes);

/** What `stillyou age` makes of a photo's bytes. */
export function agedNatively(photo, ...options) {
  const folder = mkdtempSync(path.join(tmpdir(), "stillyou-"));
  const [input, output] = [path.join(folder, "in.png"), path.join(folder, "out.png")];
  try {
    writeFileSync(input, photo);
    const args = ["age", input, ...options.map(String), "--enlarge", "--device", "cpu", "-o", output];
    execFileSync(setting("STILLYOU_COMMAND"), args, { stdio: "pipe" });
    return decode(readFileSync(output));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Where the captions of a saved pair start. */
export const captionTop = ({ width, height }) => height - Math.ceil(((width / 2.02) * 11) / 80);

/** In decibels, above the captions of two saved pairs of one size. */
export function psnr(a, b) {
  const rows = captionTop(a);
  let sum = 0;
  for (let i = 0; i < a.width * rows * 4; i++) sum += (a.data[i] - b.data[i]) ** 2;
  return 10 * Math.log10(255 ** 2 / (sum / (a.width * rows * 3)));
}

export function blank() {
  const picture = new PNG({ width: 200, height: 200 });
  picture.data.fill(255);
  return PNG.sync.write(picture);
}

/** The astronaut's head, and beside it a mirror image at two thirds the size. */
export function twoFaces() {
  const source = decode(readFileSync(portrait("astronaut.png")));
  const picture = new PNG({ width: 500, height: 300 });
  picture.data.fill(255);
  PNG.bitblt(source, picture, 75, 0, 300, 300, 0, 0);
  for (let y = 0; y < 300; y++) {
    for (let x = 0; x < 200; x++) {
      PNG.bitblt(source, picture, 375 - Math.round(x * 1.5), Math.round(y * 1.5), 1, 1, 300 + x, y);
    }
  }
  return PNG.sync.write(picture);
}
