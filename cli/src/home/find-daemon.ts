import { parseJson } from "@homeward/base";
import { type Client, createClient } from "@homeward/sdk";
import { useProxy } from "../network.ts";
import type { HomeOptions } from "../options.ts";
import { type Home, locateHome } from "./home-folder.ts";
import { type Owner, readLiveOwner } from "./owner.ts";
import { secretFromEnvironment } from "./secrets.ts";

const UNAUTHORIZED = 401;
const NOT_FOUND = 404;

export interface RunningDaemon {
  home: Home;
  owner: Owner;
  /** With `token`, this makes the object fit the SDK's options. */
  baseUrl: string;
  token: string;
  client: Client;
  /** For work that takes longer than the usual minute. */
  patientClient(timeoutMs: number): Client;
}

export function lookForDaemon(options: HomeOptions): RunningDaemon | undefined {
  const home = locateHome(options.home);
  const owner = readLiveOwner(home);
  if (owner === undefined) return undefined;
  useProxy(process.env, owner.url);
  const access = {
    baseUrl: owner.url,
    token: secretFromEnvironment("HOMEWARD_TOKEN") ?? owner.token,
  };

  function patientClient(timeoutMs?: number): Client {
    const client = createClient({ ...access, timeoutMs });
    client.use({ onResponse: ({ response }) => explainRefusal(response, daemon) });
    return client;
  }

  const daemon = { home, owner, ...access, client: patientClient(), patientClient };
  return daemon;
}

/** The daemon cannot know where our token came from, nor why we asked for a route that it lacks. */
async function explainRefusal(
  response: Response,
  { home, owner, token }: RunningDaemon,
): Promise<Response | undefined> {
  if (response.status === UNAUTHORIZED && token !== owner.token) {
    throw new Error(
      `The daemon at ${owner.url} rejected the token in HOMEWARD_TOKEN. ` +
        "Unset it, and the token is read from the home folder.",
    );
  }
  if (!(await lacksRoute(response))) return undefined;
  // Release 0.1.0 wrote no `writtenIn`.
  const error =
    owner.command === "relay" && owner.writtenIn !== undefined
      ? describeRelay(home)
      : `Homeward (process ${owner.pid}) is an earlier release than this command. Run homeward stop, and start it again.`;
  return Response.json({ error, code: "route_not_found" }, { status: NOT_FOUND });
}

export async function lacksRoute(response: Response): Promise<boolean> {
  if (response.status !== NOT_FOUND) return false;
  const body = parseJson(await response.clone().text()) as { code?: unknown } | undefined;
  return body?.code === "route_not_found";
}

export function describeRelay({ folder }: Home): string {
  return `${folder} belongs to homeward relay, which hosts no sessions. Name another folder with --home.`;
}

export function findDaemon(options: HomeOptions): RunningDaemon {
  const daemon = lookForDaemon(options);
  if (daemon !== undefined) return daemon;
  throw new Error(
    `Homeward is not running in ${locateHome(options.home).folder}. ` +
      "Start it with homeward serve, or name its folder with --home.",
  );
}
