import type { Schemas } from "@homeward/sdk";
import { printableLine } from "../terminal/printable.ts";
import { table } from "../terminal/table.ts";
import { prName, relativeTime } from "../terminal/words.ts";
import { needsAttention } from "./needs-attention.ts";
import type { Status } from "./status.ts";

export function describeStatus(status: Status, nowMs: number): string {
  const attention = needsAttention(status).map((line) => `- ${printableLine(line)}`);
  const sections = [
    summary(status),
    status.channels.flatMap((channel) => describeChannel(channel, nowMs)),
    status.prs.length === 0 ? [] : table([PR_COLUMNS, ...status.prs.map(prRow)]),
    attention.length === 0 ? ["Nothing needs you."] : ["Needs you:", ...attention],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function summary({ command, url, pid, home, sessions }: Status): string[] {
  const name = command === "relay" ? "Homeward's relay" : "Homeward";
  const running = `${name} is running at ${url} (process ${pid}, home ${home}).`;
  if (sessions === undefined) return [running];
  if (sessions.length === 0) return [running, 'No sessions yet. Start one: homeward run "PROMPT"'];
  const counts = ["live", "dormant", "archived"].map(
    (state) => `${sessions.filter((session) => session.state === state).length} ${state}`,
  );
  return [running, `Sessions: ${counts.join(", ")}.`];
}

function describeChannel(channel: Schemas["ChannelStatus"], nowMs: number): string[] {
  const { name, account, lastGoodPollAt, limitedUntil, quotas } = channel;
  const when = (time: string): string => relativeTime(time, nowMs);
  const who = account === undefined ? name : `${name}, as ${account}`;
  const poll = lastGoodPollAt ? `last good poll ${when(lastGoodPollAt)}` : "no good poll yet";
  const details = quotas.map(
    ({ resource, remaining, limit, resetAt }) =>
      `${resource} quota: ${remaining} of ${limit} left, renewed ${when(resetAt)}`,
  );
  if (limitedUntil) details.push(`waiting out a rate limit, which ends ${when(limitedUntil)}`);
  return [printableLine(`Channel ${who}: ${poll}.`), ...details.map((line) => `  ${line}`)];
}

const PR_COLUMNS = ["PR", "STATE", "CI", "SESSION", "WAITING", "DEAD", "TITLE"];

function prRow(pr: Schemas["WatchedPr"]): string[] {
  const state = [pr.state ?? "unknown", pr.conflicting && "conflicting", pr.paused && "paused"];
  const [first = "-", ...others] = pr.sessionIds;
  return [
    prName(pr),
    state.filter(Boolean).join(", "),
    pr.ci ?? "unknown",
    others.length === 0 ? first : `${first} +${others.length}`,
    String(pr.waitingEvents),
    String(pr.deadEvents),
    pr.title ?? "",
  ];
}
