/** `npm run install-programs -- [--system] [NAME…]`: installs the named programs, or all. */
import { parseArgs } from "node:util";
import { describeError } from "@homeward/base";
import { installProgram } from "./install.ts";
import { PROGRAMS, type ProgramName } from "./list.ts";
import { howToGet } from "./locate.ts";

const { values, positionals } = parseArgs({
  options: { system: { type: "boolean" } },
  allowPositionals: true,
});
const known = Object.keys(PROGRAMS);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`No program is named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

for (const name of (positionals.length > 0 ? positionals : known) as ProgramName[]) {
  try {
    installProgram(name, values);
  } catch (error) {
    console.error(`Cannot install ${name}: ${describeError(error)}. ${howToGet(name)}`);
    process.exitCode = 1;
  }
}
