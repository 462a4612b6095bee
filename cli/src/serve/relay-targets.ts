import { type DaemonAddress, httpUrl } from "@homeward/adapter";
import type { Config } from "../config/load-config.ts";
import { secretFromEnvironment } from "../home/secrets.ts";
import { UsageError } from "../usage-error.ts";

/** Each daemon's secrets come from its entry under `daemons:`, else from the environment. */
export function relayTargets(urls: string[], config: Config): DaemonAddress[] {
  return [...new Set(urls.map(readBaseUrl))].map((baseUrl) => {
    const listed = config.daemons.find(({ url }) => readBaseUrl(url) === baseUrl);
    return {
      baseUrl,
      token: listed?.token ?? secretFromEnvironment("HOMEWARD_TOKEN") ?? refuse(baseUrl, config),
      relayCredential:
        listed?.relayCredential ?? secretFromEnvironment("HOMEWARD_RELAY_CREDENTIAL"),
    };
  });
}

function readBaseUrl(text: string): string {
  const { data, error } = httpUrl.safeParse(text);
  if (error) throw new UsageError(`--daemon ${error.issues[0]?.message}.`);
  // The link that `serve` prints ends in a fragment with the token, which must reach no log.
  const { origin, pathname } = new URL(data);
  return origin + pathname.replace(/\/+$/, "");
}

function refuse(baseUrl: string, config: Config): never {
  throw new UsageError(
    `There is no token for the daemon at ${baseUrl}. ` +
      `Set HOMEWARD_TOKEN, or list the daemon under daemons: in ${config.path}.`,
  );
}
