import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { relativeTime } from "../terminal/words.ts";

interface SenderOptions extends HomeOptions {
  channel?: string;
}

export async function allow(sender: string | undefined, options: SenderOptions): Promise<void> {
  if (sender === undefined) return listSenders(options);
  const body = { sender, channel: options.channel };
  const allowed = await unwrap(findDaemon(options).client.POST("/channels/allow", { body }));
  print(`${allowed.sender} is now heard on ${allowed.channel}.`);
}

export async function deny(sender: string, options: SenderOptions): Promise<void> {
  const body = { sender, channel: options.channel };
  const denied = await unwrap(findDaemon(options).client.POST("/channels/deny", { body }));
  print(`${denied.sender} is not heard on ${denied.channel}, until you allow them.`);
}

async function listSenders(options: SenderOptions): Promise<void> {
  const { senders } = await unwrap(findDaemon(options).client.GET("/channels/senders"));
  const rows = senders
    .filter(({ channel }) => channel === (options.channel ?? channel))
    .map(({ sender, channel, state, since }) => [
      sender,
      channel,
      state,
      relativeTime(since, Date.now()),
    ]);
  if (rows.length === 0) print("You have allowed and denied nobody, and nobody waits.");
  else print(table([["SENDER", "CHANNEL", "STATE", "SINCE"], ...rows]).join("\n"));
  print("Those whom the config file or the sender policy lets in are not listed.", "dim");
}
