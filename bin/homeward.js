#!/usr/bin/env node
// Plain JavaScript, because this folder is all that an older Node has to run.
import module from "node:module";

if (Number.parseInt(process.versions.node, 10) >= 24) {
  module.enableCompileCache();
  await import("../dist/main.js");
} else {
  const { runOnOwnNode } = await import("./own-node.js");
  runOnOwnNode(import.meta.url);
}
