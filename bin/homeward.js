#!/usr/bin/env node
// Plain JavaScript, because this is the one file that an older Node has to run.
import { spawn } from "node:child_process";
import module from "node:module";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const NEEDED_NODE = 24;

if (Number.parseInt(process.versions.node, 10) >= NEEDED_NODE) {
  module.enableCompileCache();
  await import("../dist/main.js");
} else {
  runOnOwnNode();
}

/** The package depends on a build of Node, for a machine whose own is too old. */
function runOnOwnNode() {
  const manifestPath = module.createRequire(import.meta.url).resolve("node/package.json");
  const node = manifestPath.replace(/package\.json$/, "bin/node");
  const args = [fileURLToPath(import.meta.url), ...process.argv.slice(2)];
  const child = spawn(node, args, { stdio: "inherit" });

  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"])
    process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
  child.on("error", (error) => {
    console.error(
      `error: Homeward needs Node ${NEEDED_NODE}, and its own copy cannot start: ${error.message}. ` +
        `Install Homeward again with install scripts allowed, or run it on Node ${NEEDED_NODE}.`,
    );
    process.exit(1);
  });
}
