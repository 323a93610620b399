// `cargo xtask site` writes this module from the folders of shared/locales.

/** English comes first. Each has its own name for itself. */
export const LANGUAGES: { tag: string; name: string; direction: "ltr" | "rtl" }[];
