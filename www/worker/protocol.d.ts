// Messages between a page and the worker. A function exported from methods.js is a method, with its types.

type Methods = typeof import("./methods.js");

export type Method = keyof Methods;
export type Result<M extends Method> = Awaited<ReturnType<Methods[M]>>;
export type Request<M extends Method = Method> = { id: number; method: M; args: Parameters<Methods[M]> };
export type Reply =
  | { id: number; result: unknown }
  | { id: number; failure: { code: string; message: string } }
  | { progress: Progress }
  | { stopped: "device" | "download-failed" };

/** In bytes over the wire. */
export type Progress = { loaded: number; total: number };
export type DeviceKind = "cpu" | "gpu";
/** In years. */
export type Aging = { from: number; to: number; sex?: "male" | "female" };
export type AgeRange = { min: number; max: number };
export type Framing = "head" | "face";
/** Without a framing, the one that suits the ages is used. */
export type Look = { aging: Aging; framing?: Framing };
/** Both eyes and then the mouth, as fractions of the photo's width and height. */
export type Marks = [x: number, y: number][];
export type Paper = "a4" | "letter";
export type Notice = Record<"name" | "case" | "missing_from" | "marks" | "call", string> & {
  missing_since?: string;
  age_now?: number;
};
