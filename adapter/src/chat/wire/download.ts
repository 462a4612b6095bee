import { MINUTE_MS, readUpTo } from "@homeward/base";
import { readNetworkFault } from "../../channels/network.ts";
import { MAX_FILE_BYTES, TOO_LARGE } from "../outbox/media.ts";

const TIME_LIMIT_MS = MINUTE_MS;
const MAX_REDIRECTS = 3;
/** Room for a cipher's padding. */
const MAX_BYTES = MAX_FILE_BYTES + 32;

export interface DownloadOptions {
  /**
   * The platform's own hosts. `example.com` is that host and `*.example.com` any below it, over HTTPS
   * on its usual port. A whole URL, such as the configured `baseUrl`, stands for its origin.
   */
  hosts: readonly string[];
  /** They do not follow a redirect to another origin. */
  headers?: Record<string, string>;
}

/** Whether `url` is on one of `hosts`, which are written as for a download. */
export function isOnHosts(url: string, hosts: readonly string[]): boolean {
  const parsed = URL.parse(url);
  if (parsed === null || parsed.username || parsed.password) return false;
  return hosts.some((host) => {
    if (/^(http|ws)s?:\/\//i.test(host)) return parsed.origin === URL.parse(host)?.origin;
    if (parsed.protocol !== "https:" || parsed.port !== "") return false;
    return host.startsWith("*.") ? parsed.host.endsWith(host.slice(1)) : parsed.host === host;
  });
}

/** The URL can hold a secret, so no error quotes it. */
export async function download(
  send: typeof fetch,
  url: string,
  { hosts, headers }: DownloadOptions,
): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  let next = url;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!isOnHosts(next, hosts)) throw new Error("It is not on one of the platform's own hosts.");
    const isFirstOrigin = new URL(next).origin === new URL(url).origin;
    const init = { signal, redirect: "manual", headers: isFirstOrigin ? headers : {} } as const;
    const response = await send(next, init).catch((error) => {
      throw new Error(`The platform did not answer: ${readNetworkFault(error).reason}`);
    });
    if (response.ok) return readBody(response);
    await response.body?.cancel();
    const location = response.headers.get("location");
    if (location === null) throw new Error(`The platform answered ${response.status}.`);
    next = URL.parse(location, next)?.href ?? "";
  }
  throw new Error("The platform redirected too often.");
}

async function readBody(response: Response): Promise<Uint8Array> {
  if (Number(response.headers.get("content-length")) > MAX_BYTES) {
    await response.body?.cancel();
    throw new Error(TOO_LARGE);
  }
  const bytes = await readUpTo(MAX_BYTES, response.body);
  if (!bytes) throw new Error(TOO_LARGE);
  return bytes;
}
