import type { Dialect } from "./dialect.ts";
import { plain } from "./plain.ts";

/** Gemini CLI. */
export const gemini: Dialect = {
  ...plain,
  program: /gemini/i,
  loginCommand: "gemini",
};
