// What the worker tells the caseworkers' page.

export type Jpeg = Uint8Array<ArrayBuffer>;
export type DateOrder = "dmy" | "mdy";
export type Added = "case" | "photo" | "nothing";

/** A row with a `cause` can't be used. */
export type SheetRow = { line: number; case: string; photo: string; cause?: string; ambiguousDate: boolean };

export type Listed = { case: string; name: string; found: boolean; photos: number; ageToday?: number; jpeg: Jpeg };
/** `first` is the place of the page's first case among those that fit. */
export type Listing = { total: number; fitting: number; first: number; cases: Listed[] };

export type CaseView = {
  details: { case: string; name: string; sex?: string; notes: string; born?: string };
  found: boolean;
  photos: { file: string; age: number; jpeg: Jpeg }[];
};

/** What is left out stays as it is. `photo` counts from 1. */
export type Correction = Partial<Record<"case" | "name" | "sex" | "notes" | "born" | "age", string>> & {
  photo?: number;
  drop_photo?: boolean;
};

export type Merged = { added: number; joined: number; notes: string[] };

/** `face` counts from 1, and is left out where the photo has only one. */
export type ChosenFace = { file: File; face: number | undefined };

export type Candidate = {
  case: string;
  name: string;
  lead: boolean;
  ruledOut: boolean;
  strength: string;
  marks: string[];
  photoAge: number;
  jpeg: Jpeg;
};

/** `person` stands for the found person's photos when a case is ruled out. */
export type Ranking = {
  verdict: string;
  searched: number;
  closed: number;
  ages: [number, number];
  jpeg: Jpeg;
  person: unknown;
  candidates: Candidate[];
};

export type ExportKind = "html" | "csv" | "json";
export type Question = { faces: ChosenFace[]; youngest: number; oldest: number; top: number };
