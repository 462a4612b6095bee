// A build of Node is ten times the size of Homeward, so only a machine whose own is too old gets one.
// It is fetched at the first run, since npm may run no install script.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const VERSION = createRequire(import.meta.url)("../package.json").devDependencies.node;
const SYSTEM = `${process.platform}-${process.arch}`;
const PACKAGE = SYSTEM === "darwin-arm64" ? `node-bin-${SYSTEM}` : `node-${SYSTEM}`;

/** @param {string} entryUrl */
export function runOnOwnNode(entryUrl) {
  // Not a cache, because hooks and the service name this path.
  const data = process.env.XDG_DATA_HOME || join(homedir(), ".local/share");
  const folder = join(data, "homeward", `${PACKAGE}-${VERSION}`);
  try {
    if (!existsSync(folder)) fetchNode(folder);
  } catch (error) {
    giveUp(`npm could not fetch it: ${error.stderr?.toString().trim() || error.message}`);
  }

  const args = [fileURLToPath(entryUrl), ...process.argv.slice(2)];
  const child = spawn(join(folder, "bin/node"), args, { stdio: "inherit" });
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"])
    process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
  child.on("error", (error) => giveUp(`the copy in ${folder} cannot start: ${error.message}`));
}

/** The folder appears whole or not at all, so two first runs at once do no harm. */
function fetchNode(/** @type {string} */ folder) {
  console.error(
    `Node ${process.versions.node} is too old for Homeward. Fetching ${VERSION} with npm, once, into ${folder}`,
  );
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}.`);
  // Run from an npm script, we inherit that project's settings.
  const flags = [
    "--ignore-scripts",
    "--no-global",
    "--no-package-lock-only",
    "--no-audit",
    "--no-fund",
  ];
  try {
    execFileSync("npm", ["install", "--prefix", scratch, ...flags, `${PACKAGE}@${VERSION}`], {
      stdio: "pipe",
    });
    renameSync(join(scratch, "node_modules", PACKAGE), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** @param {string} why */
function giveUp(why) {
  console.error(`error: Homeward needs Node 24, and ${why}\nInstall Node 24, or try again.`);
  process.exit(1);
}
