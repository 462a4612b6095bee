import type { Dialect } from "./dialect.ts";
import { plain } from "./plain.ts";

/** Codex, through its ACP bridge. */
export const codex: Dialect = {
  ...plain,
  program: /codex/i,
  loginCommand: "codex login",
};
