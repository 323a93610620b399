// Messages between a page and the worker. A function exported from methods.js is a method, with its types.
// The types of the engine's values are in bindings.d.ts, which is generated from Rust.

import type { Words } from "../common/words.js";
import type { Locale } from "./bindings.js";

type Methods = typeof import("./methods.js");

export type Method = keyof Methods;
export type Result<M extends Method> = Awaited<ReturnType<Methods[M]>>;
export type Request<M extends Method = Method> = { method: M; args: Parameters<Methods[M]>; locale: Locale };
/** A fatal failure may also come between requests. */
export type Reply =
  { result: unknown } | { failure: { code: string; words: Words; fatal: boolean } } | { progress: Progress };

/** In bytes over the wire. */
export type Progress = { loaded: number; total: number };
export type DeviceKind = "cpu" | "gpu";
