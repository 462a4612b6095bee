import type { DaemonAddress } from "@homeward/adapter";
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
  const url = /\p{Cc}/u.test(text.trim()) ? null : URL.parse(text);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new UsageError(
      "A daemon's URL must start with http:// or https://, and hold no control characters.",
    );
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(`Give ${url.origin} with no password, query or fragment.`);
  }
  return url.href.replace(/\/+$/, "");
}

function refuse(baseUrl: string, config: Config): never {
  throw new UsageError(
    `There is no token for the daemon at ${baseUrl}. ` +
      `Set HOMEWARD_TOKEN, or list the daemon under daemons: in ${config.path}.`,
  );
}
