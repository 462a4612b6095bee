import type { Dialect } from "./dialect.ts";
import { plain } from "./plain.ts";

/** opencode. */
export const opencode: Dialect = {
  ...plain,
  program: /opencode/i,
  loginCommand: "opencode auth login",
};
