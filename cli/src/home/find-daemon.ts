import { type Client, createClient } from "@homeward/sdk";
import { useProxy } from "../network.ts";
import type { HomeOptions } from "../options.ts";
import { type Home, locateHome } from "./home-folder.ts";
import { type Owner, readLiveOwner } from "./owner.ts";
import { secretFromEnvironment } from "./secrets.ts";

const UNAUTHORIZED = 401;

export interface RunningDaemon {
  home: Home;
  owner: Owner;
  /** With `token`, this makes the object fit the SDK's options. */
  baseUrl: string;
  token: string;
  client: Client;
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
  const client = createClient(access);
  client.use({
    onResponse({ response }): void {
      if (response.status !== UNAUTHORIZED || access.token === owner.token) return;
      throw new Error(
        `The daemon at ${owner.url} rejected the token in HOMEWARD_TOKEN. ` +
          "Unset it, and the token is read from the home folder.",
      );
    },
  });
  return { home, owner, ...access, client };
}

export function findDaemon(options: HomeOptions): RunningDaemon {
  const daemon = lookForDaemon(options);
  if (daemon !== undefined) return daemon;
  throw new Error(
    `Homeward is not running in ${locateHome(options.home).folder}. ` +
      "Start it with homeward serve, or name its folder with --home.",
  );
}
