import type { Dialect } from "./dialect.ts";
import { plain } from "./plain.ts";

/** GitHub Copilot CLI. */
export const copilot: Dialect = {
  ...plain,
  program: /copilot/i,
  loginCommand: "copilot login",
};
