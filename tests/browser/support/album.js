// Steps with several photos of one child.

import { choose } from "./cases.js";
import { astronaut } from "./forms.js";

export const named = (name, buffer) => ({ name, mimeType: "", buffer });
export const clear = async (name) => named(name, await astronaut().toBuffer());
export const mirrored = async (name) => named(name, await astronaut().flop().toBuffer());
/** It gets advice, as its face is so small. */
export const flawed = async (name) => named(name, await astronaut().resize(150).toBuffer());

export const chooseFirst = (page, files) => choose(page, "Choose a photo", files);
export const add = (page, files) => choose(page, "Add another photo of this child", files);
export const row = (page, number) => page.getByRole("group", { name: `Photo ${number}:` });
export const startFrom = (page, number) => row(page, number).getByLabel("Start from this photo").click();

export async function giveAges(page, ...ages) {
  for (const [at, age] of ages.entries())
    await row(page, at + 1)
      .getByLabel("How old")
      .fill(String(age));
}

/** Waits for the estimate from this photo, and for the page to say which it is. */
export async function startsFrom(page, number, age) {
  await page.getByText(new RegExp(`[Mm]ade from photo ${number} alone`)).waitFor();
  await page.getByRole("img", { name: `Original photo Age ${age}`, exact: true }).waitFor();
  await row(page, number).getByRole("radio", { checked: true }).waitFor();
}
