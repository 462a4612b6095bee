import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

interface AllowOptions extends HomeOptions {
  channel?: string;
}

export async function allow(sender: string, options: AllowOptions): Promise<void> {
  const body = { sender, channel: options.channel };
  const allowed = await unwrap(findDaemon(options).client.POST("/channels/allow", { body }));
  print(`${allowed.sender} is now heard on ${allowed.channel}.`);
}
