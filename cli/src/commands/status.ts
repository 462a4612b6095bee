import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { signInLink } from "../serve/page.ts";
import { describeStatus } from "../status/describe-status.ts";
import type { Status } from "../status/status.ts";
import { print, printJson } from "../terminal/print.ts";

export async function status(options: HomeOptions & JsonOptions): Promise<void> {
  const { client, home, owner } = findDaemon(options);
  const { command, url, pid, notices } = owner;
  const channels = await unwrap(client.GET("/channels"));
  const sessions = command === "serve" ? await unwrap(client.GET("/sessions")) : undefined;
  const report: Status = {
    command,
    url,
    pid,
    home: home.folder,
    notices,
    ...sessions,
    ...channels,
  };

  if (options.json) return printJson(report);
  print(describeStatus(report, Date.now()));
  // The link holds the token, which should not end up in a file or a bug report by way of a pipe.
  if (command === "serve" && process.stdout.isTTY) print(`\npage: ${signInLink(url, owner.token)}`);
}
