// Preloaded, it ends standard error with the files that the process has loaded.
import { registerHooks } from "node:module";

const loaded: string[] = [];

registerHooks({
  load(url, context, next) {
    if (url.startsWith("file:")) loaded.push(url);
    return next(url, context);
  },
});
process.on("exit", () => process.stderr.write(`loaded ${loaded.join(" ")}\n`));
