import { counted } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

export async function replay(ids: number[], options: HomeOptions & { pr?: string }): Promise<void> {
  const body = { eventIds: ids.length > 0 ? ids : undefined, pr: options.pr };
  const { events } = await unwrap(findDaemon(options).client.POST("/channels/replay", { body }));
  if (events.length === 0) return print("There is no dead event to replay.");
  const replayedIds = events.map(({ id }) => id).join(", ");
  print(`Replaying ${counted(events.length, "event")}: ${replayedIds}. See: homeward events`);
}
