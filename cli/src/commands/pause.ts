import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { prName } from "../terminal/words.ts";

export async function pause(pr: string, options: HomeOptions): Promise<void> {
  const { client } = findDaemon(options);
  const name = prName(await unwrap(client.POST("/channels/pause", { body: { pr } })));
  print(`Paused ${name}. Its CI, conflict and bot events wait until: homeward resume ${name}`);
}
