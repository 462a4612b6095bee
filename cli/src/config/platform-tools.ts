import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { PlatformTools } from "@homeward/adapter";
import { silentLog, systemClock } from "@homeward/base";
import type { Home } from "../home/home-folder.ts";
import { readLogin } from "../home/logins.ts";
import type { Config } from "./load-config.ts";

/** What a chat platform needs of this machine, in the daemon and in a command alike. */
export function platformTools(config: Config, home: Home): PlatformTools {
  return {
    clock: systemClock,
    fetch,
    log: silentLog,
    readCredentials: (channel) => readLogin(home, channel),
    // A path or a package name means what it would in a script beside the config file.
    loadModule: async (specifier) =>
      import(pathToFileURL(createRequire(config.path).resolve(specifier)).href),
  };
}
