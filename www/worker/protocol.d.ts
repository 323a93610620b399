// Messages between a page and the worker. A function exported from methods.js is a method, with its types.

type Methods = typeof import("./methods.js");

export type Method = keyof Methods;
export type Result<M extends Method> = Awaited<ReturnType<Methods[M]>>;
export type Request<M extends Method = Method> = { id: number; method: M; args: Parameters<Methods[M]> };
export type Reply =
  { id: number; result: unknown } | { id: number; failure: { code: string; message: string } } | { progress: Progress };

/** In bytes over the wire. */
export type Progress = { loaded: number; total: number };
export type DeviceKind = "cpu" | "gpu";
/** In years. */
export type Aging = { from: number; to: number };
export type AgeRange = { min: number; max: number };
