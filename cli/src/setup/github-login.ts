import { webHost } from "@homeward/adapter";
import { parseDocument } from "yaml";
import type { Config } from "../config/load-config.ts";
import { lacksToken } from "../config/parse-config.ts";
import { STARTER_CONFIG } from "../config/starter.ts";
import { readText } from "../home/read-text.ts";
import { readGhToken } from "../serve/channels.ts";
import type { Change } from "./hook-files.ts";
import { replaceFile } from "./replace-file.ts";

const IN_STARTER = "# useLocalGh: true";

/** A daemon that a hook or a service starts may not have the shell's variables, but it has gh. */
export async function planGitHubLogin(config: Config): Promise<Change | undefined> {
  const text = config.isStarter ? STARTER_CONFIG : readText(config.path);
  for (const [name, channel] of Object.entries(config.channels)) {
    if (channel.type !== "github" || channel.useLocalGh || channel.app) continue;
    const isStarter = text === STARTER_CONFIG;
    if (!isStarter && channel.token && !lacksToken(config.notices, name)) continue;
    const host = webHost(channel.baseUrl);
    if (!(await readGhToken(host).catch(() => ""))) continue;
    const document = parseDocument(text);
    document.setIn(["channels", name, "useLocalGh"], true);
    const edited = isStarter ? text.replace(IN_STARTER, IN_STARTER.slice(2)) : String(document);
    return {
      summary: `GitHub: use gh's login to ${host}, by useLocalGh in ${config.path}`,
      apply: () => replaceFile(config.path, edited),
    };
  }
  return undefined;
}
