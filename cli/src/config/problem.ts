import { closest } from "fastest-levenshtein";

export type KeyPath = readonly PropertyKey[];

/** One thing wrong with the config file. `message` never quotes a value that could be a secret. */
export interface Problem {
  path: KeyPath;
  message: string;
}

/** `channels.github.allowedUsers[0]` */
export function spell(path: KeyPath): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return steps.join("").replace(/^\./, "") || "the file";
}

export function nearest(word: string, known: string[]): string | undefined {
  const match = closest(
    word.toLowerCase(),
    known.map((name) => name.toLowerCase()),
  );
  return known.find((name) => name.toLowerCase() === match);
}
