import { hostOf } from "@homeward/base";
import type { Git } from "../git.ts";
import type { Repository } from "../remote.ts";
import { type Environment, programRunner } from "../run-program.ts";
import { ForgeError, type Place } from "./forge.ts";
import type { TokenApi } from "./token-api.ts";

const GITLAB_COM = "gitlab.com";
/** Plain output with no questions, and no request that we did not ask for. */
const UNATTENDED = {
  GLAB_NO_PROMPT: "1",
  GLAB_CHECK_UPDATE: "false",
  GLAB_SEND_TELEMETRY: "false",
  GLAB_DEBUG_HTTP: undefined,
  NO_COLOR: "1",
};
/** glab sends these to whichever host it is told to ask. */
const TOKEN_VARIABLES = ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN"];

/** Each call gives an answer's text, or nothing for a 404, and throws a `ForgeError`. */
export interface GitLabServer {
  url: string;
  /** `path` is under `/api/v4/`. */
  get(path: string): Promise<string | undefined>;
  query(text: string): Promise<string | undefined>;
}

type Located = Omit<Repository, "url">;
export type FindServer = (place: Place, repository: Located) => Promise<GitLabServer | undefined>;

/** The channels' servers come first, so that whoever has a channel needs no `glab`. */
export function gitlabServers(
  accounts: readonly TokenApi[],
  { git, env, signal }: { git: Git; env: Environment; signal: AbortSignal | undefined },
): FindServer {
  const glab = programRunner("glab", env, UNATTENDED, signal);
  const logins = new Set<string>();
  const frontPages = new Map<string, string>();

  function withToken({ url, token, ask }: TokenApi): GitLabServer {
    const authorization = `Bearer ${token}`;
    return {
      url,
      get: (path) => ask({ path: `/v4/${path}`, authorization }),
      query: (query) => ask({ path: "/graphql", authorization, json: { query } }),
    };
  }

  /** Its `--hostname` takes no port, but its variable does. */
  function withGlab(place: Place, url: string, host: string): GitLabServer {
    async function api(...args: string[]): Promise<string | undefined> {
      const result = await glab(["api", ...args], {
        ...place,
        env: { ...place.env, GITLAB_HOST: host },
      });
      if (result.outcome === "succeeded") return result.stdout;
      if (/\(HTTP 404\)/.test(result.message)) return undefined;
      const remedy = `Give ${host} a channel in the config, or sign in with: glab auth login`;
      const isMissing = result.outcome === "not-started";
      throw new ForgeError(`glab api failed: ${result.message}\n${remedy}`, isMissing);
    }
    return { url, get: api, query: (text) => api("graphql", `--raw-field=query=${text}`) };
  }

  function withoutTokens(place: Place, isLeftOut: (token: string) => boolean): Place {
    const all = { ...env, ...place.env };
    const names = TOKEN_VARIABLES.filter((name) => isLeftOut(all[name] ?? ""));
    const unset = Object.fromEntries(names.map((name) => [name, undefined]));
    return { ...place, env: { ...place.env, ...unset } };
  }

  /** glab makes no request for a host that it has no login for. */
  async function hasLogin(place: Place, host: string): Promise<boolean> {
    if (logins.has(host)) return true;
    const options = withoutTokens(place, () => true);
    const status = await glab(["auth", "status", `--hostname=${host}`], options);
    if (status.outcome === "succeeded" || /API call failed/.test(status.message)) logins.add(host);
    return logins.has(host);
  }

  async function frontPageOf(place: Place, host: string): Promise<string> {
    if (!frontPages.has(host)) {
      const folder = await glab(["config", "get", "subfolder", `--host=${host}`], place);
      const path = folder.outcome === "succeeded" ? folder.stdout.trim() : "";
      frontPages.set(host, `https://${host}/${path}`.replace(/\/+$/, ""));
    }
    return frontPages.get(host) ?? "";
  }

  async function findLogin(place: Place, host: string): Promise<GitLabServer | undefined> {
    const named = (place.env ?? env).GITLAB_HOST ?? "";
    if (named.replace(/^https?:\/\/|\/.*/g, "").toLowerCase() === host) {
      return withGlab(place, await frontPageOf(place, host), named);
    }
    if (host !== GITLAB_COM && !(await hasLogin(place, host))) return undefined;
    // A token is for the host that is named beside it, or for the channel that has it.
    const isAnotherHosts = (token: string): boolean =>
      named !== "" || accounts.some((account) => account.token === token.trim());
    return withGlab(withoutTokens(place, isAnotherHosts), await frontPageOf(place, host), host);
  }

  return async (place, repository) => {
    const account = accounts.find((one) => projectOn(one, repository));
    if (account) return withToken(account);
    // Any link can be bound, so glab is pointed only at a host that the clone has a remote on.
    const host = webHostOf(repository);
    const remotes = await git.remotes(place.cwd);
    const isOwn = remotes.some(({ hosted }) => hosted && webHostOf(hosted) === host);
    return isOwn ? findLogin(place, host) : undefined;
  };
}

/** A project's path, with all its groups, if it is on that server. */
export function projectOn(
  { url }: Pick<GitLabServer, "url">,
  located: Located,
): string | undefined {
  const { repository, bySsh } = located;
  // Over ssh there is neither the web server's port nor its path.
  const root = `${bySsh ? new URL(url).hostname : hostOf(url)}/`;
  const whole = `${webHostOf(located)}/${repository}`;
  return whole.startsWith(root) ? whole.slice(root.length) : undefined;
}

function webHostOf({ host }: Located): string {
  return host === `altssh.${GITLAB_COM}` ? GITLAB_COM : host;
}
