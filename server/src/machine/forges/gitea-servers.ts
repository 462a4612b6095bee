import { describeError, hostOf, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { Repository } from "../remote.ts";
import { type Environment, MAX_OUTPUT_BYTES, programRunner } from "../run-program.ts";
import { ForgeError, type Place } from "./forge.ts";

const TIMEOUT_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 3;
/** `tea api` succeeds whatever the status was, so a 404 is known by its message. */
const NOT_FOUND = /not found|couldn't be found|^GetUserByName$/i;

const loginsAnswer = z.array(z.object({ name: z.string(), url: z.url(), ssh_host: z.string() }));
const refusalAnswer = z.object({ message: z.string() });

/** A channel's server and token. `url` is the front page, with no slash at its end. */
export interface GiteaAccount {
  url: string;
  token: string;
}

export interface GiteaServer {
  url: string;
  /** Where git reaches it by ssh, if that is known. */
  sshHost?: string;
  /** The text of an answer under `/api/v1`, or nothing for a 404. Throws a `ForgeError`. */
  get(path: string): Promise<string | undefined>;
}

export type ListServers = (place: Place) => AsyncIterable<GiteaServer>;

/** The channels' servers come first, so that whoever has a channel needs no `tea`. */
export function giteaServers(
  accounts: readonly GiteaAccount[],
  env: Environment,
  signal?: AbortSignal,
): ListServers {
  const tea = programRunner("tea", env, { NO_COLOR: "1" }, signal);

  async function getWithTea(
    place: Place,
    login: string,
    path: string,
  ): Promise<string | undefined> {
    const result = await tea(["api", `--login=${login}`, path], place);
    if (result.outcome !== "succeeded") throw new ForgeError(`tea api failed: ${result.message}`);
    const refusal = readJson(refusalAnswer, result.stdout)?.message;
    if (refusal === undefined) return result.stdout;
    if (NOT_FOUND.test(refusal)) return undefined;
    throw new ForgeError(`The login ${login} of tea was refused. Renew it with: tea login add`);
  }

  return async function* (place) {
    for (const account of accounts) {
      yield { url: account.url, get: (path) => getWithToken(account, path, signal) };
    }
    const listed = await tea(["logins", "list", "--output=json"], place);
    const logins = listed.outcome === "succeeded" ? readJson(loginsAnswer, listed.stdout) : [];
    for (const { name, url, ssh_host } of logins ?? []) {
      yield { url, sshHost: ssh_host, get: (path) => getWithTea(place, name, path) };
    }
  };
}

/** The `owner/name` of a repository, if it is on that server. */
export function pathOn(
  server: Pick<GiteaServer, "url" | "sshHost">,
  { host, repository, bySsh }: Omit<Repository, "url">,
): string | undefined {
  // Over ssh there is neither the web server's port nor its path.
  const roots = bySsh
    ? [new URL(server.url).hostname, server.sshHost?.replace(/:\d+$/, "")]
    : [hostOf(server.url)];
  const parts = `${host}/${repository}`.split("/");
  return roots.includes(parts.slice(0, -2).join("/")) ? parts.slice(-2).join("/") : undefined;
}

/** A renamed repository is a redirect, which is followed only within the server's API. */
async function getWithToken(
  { url, token }: GiteaAccount,
  path: string,
  stop: AbortSignal | undefined,
): Promise<string | undefined> {
  const api = `${url}/api/v1`;
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]);
  const init = {
    headers: { authorization: `token ${token}` },
    redirect: "manual",
    signal,
  } as const;
  try {
    for (let next = api + path, redirects = 0; ; redirects++) {
      const { ok, status, headers, body } = await fetch(next, init);
      if (ok && body) return await readText(body);
      await body?.cancel();
      if (status === 404) return undefined;
      const location = headers.get("location");
      next = location === null ? "" : new URL(location, next).href;
      if (!next.startsWith(`${api}/`) || redirects === MAX_REDIRECTS) {
        throw new Error(`it answered ${status}`);
      }
    }
  } catch (error) {
    const cause = describeError((error as Error).cause ?? error);
    throw new ForgeError(`${url} could not be asked: ${cause}. Run: homeward doctor`);
  }
}

async function readText(body: ReadableStream<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_OUTPUT_BYTES) throw new Error(`its answer is over ${MAX_OUTPUT_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function readJson<Answer>(shape: z.ZodType<Answer>, text: string): Answer | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
