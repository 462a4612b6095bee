import { hostOf, parseJson } from "@homeward/base";
import { z } from "zod";
import type { Repository } from "../remote.ts";
import { type Environment, programRunner } from "../run-program.ts";
import { ForgeError, type Place } from "./forge.ts";
import type { TokenApi } from "./token-api.ts";

/** `tea api` succeeds whatever the status was, so a 404 is known by its message. */
const NOT_FOUND = /not found|couldn't be found|^GetUserByName$/i;

const loginsAnswer = z.array(z.object({ name: z.string(), url: z.url(), ssh_host: z.string() }));
const refusalAnswer = z.object({ message: z.string() });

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
  accounts: readonly TokenApi[],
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
    const refusal = refusalAnswer.safeParse(parseJson(result.stdout)).data?.message;
    if (refusal === undefined) return result.stdout;
    if (NOT_FOUND.test(refusal)) return undefined;
    throw new ForgeError(`The login ${login} of tea was refused. Renew it with: tea login add`);
  }

  return async function* (place) {
    for (const { url, token, ask } of accounts) {
      const authorization = `token ${token}`;
      yield {
        url,
        get: (path) => ask({ path: `/v1${path}`, authorization }),
      };
    }
    const listed = await tea(["logins", "list", "--output=json"], place);
    const logins =
      listed.outcome === "succeeded" ? loginsAnswer.safeParse(parseJson(listed.stdout)).data : [];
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
