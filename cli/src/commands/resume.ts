import { counted } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { prName } from "../terminal/words.ts";

export async function resume(pr: string, options: HomeOptions): Promise<void> {
  const { client } = findDaemon(options);
  const resumed = await unwrap(client.POST("/channels/resume", { body: { pr } }));
  print(`Resumed ${prName(resumed)}, with ${counted(resumed.waitingEvents, "event")} waiting.`);
}
