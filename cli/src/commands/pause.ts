import { counted } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { prName } from "../terminal/words.ts";

export async function pause(pr: string, options: HomeOptions): Promise<void> {
  const paused = await unwrap(findDaemon(options).client.POST("/channels/pause", { body: { pr } }));
  // With `#` on GitLab too, since a shell would take `!7` from its history.
  const command = `homeward resume ${paused.repository}#${paused.number}`;
  print(`Paused ${prName(paused)}. Its CI, conflict and bot events wait until: ${command}`);
}

export async function resume(pr: string, options: HomeOptions): Promise<void> {
  const { client } = findDaemon(options);
  const resumed = await unwrap(client.POST("/channels/resume", { body: { pr } }));
  print(`Resumed ${prName(resumed)}, with ${counted(resumed.waitingEvents, "event")} waiting.`);
}
