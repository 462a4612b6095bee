import { SECOND_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import { type Owner, signInLink } from "../home/owner.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { describeStatus, type Status } from "../status/describe-status.ts";
import { print, printJson } from "../terminal/print.ts";

/** A sound daemon can keep the list of sessions waiting 5 s for a forge. */
const TIMEOUT_MS = 10 * SECOND_MS;
/** What stands for a screen in a pipe. */
const PIPE = { rows: 40, columns: 120 };
/** The link to the page, and the shell's prompt. */
const ROWS_AFTER = 4;

export async function status(options: HomeOptions & JsonOptions & { all?: true }): Promise<void> {
  const { client, home, owner } = findDaemon(options);
  const { command, url, pid, notices } = owner;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const [attention, channels, sessions] = await Promise.allSettled([
    unwrap(client.GET("/channels/attention", { signal })),
    unwrap(client.GET("/channels", { signal })),
    command === "serve" ? unwrap(client.GET("/sessions", { signal })) : undefined,
  ]);
  if (attention.status === "rejected") throw explain(attention.reason, owner, signal);
  // A damaged database fails the rest, and the list is what says so.
  const [failed] = [channels, sessions].filter((answer) => answer.status === "rejected");
  if (failed && attention.value.items.length === 0) throw explain(failed.reason, owner, signal);
  const report: Status = {
    ...{ command, url, pid, home: home.folder, notices, attention: attention.value },
    ...(sessions.status === "fulfilled" && sessions.value),
    ...(channels.status === "fulfilled" ? channels.value : { channels: [], prs: [] }),
  };

  if (options.json) return printJson(report);
  const { isTTY } = process.stdout;
  const { rows, columns } = isTTY && process.stdout.rows > 0 ? process.stdout : PIPE;
  const screen = options.all ? undefined : { rows: rows - ROWS_AFTER, columns };
  print(describeStatus(report, Date.now(), screen));
  // The link holds the token, which should not end up in a file or a bug report by way of a pipe.
  if (command === "serve" && isTTY) print(`\npage: ${signInLink(url, owner.token)}`);
}

function explain(error: unknown, { pid, url }: Owner, deadline: AbortSignal): unknown {
  if (!deadline.aborted) return error;
  return new Error(
    `Homeward (process ${pid}) did not answer at ${url} within ${TIMEOUT_MS / SECOND_MS} s, and may be frozen. ` +
      `If it was suspended, run: kill -CONT ${pid}. Otherwise end it, and start it again.`,
  );
}
