import type { Schemas } from "@homeward/sdk";
import { lacksToken } from "../config/lacks-token.ts";
import { describeHold } from "../conversation/session-summary.ts";
import { counted, prName } from "../terminal/words.ts";
import type { Status } from "./status.ts";

/** Everything that waits on a person, each with the step that would move it on. */
export function needsAttention(status: Status): string[] {
  const { notices, snapshot, channels, sessions, prs } = status;
  const causes = snapshot?.causes.join(" ") ?? "";
  return [
    ...notices,
    ...(snapshot?.partial ? [`Not every session's bindings can be read. ${causes}`] : []),
    ...channels.flatMap((channel) => ofChannel(channel, status)),
    ...(sessions ?? []).flatMap(ofSession),
    ...ofHolds(sessions ?? []),
    ...prs.flatMap(ofPr),
    ...ofUnwatched(status.unwatched ?? []),
  ];
}

function ofChannel(
  { name, problems, waitingSenders }: Schemas["ChannelStatus"],
  { notices, snapshot }: Status,
): string[] {
  // A channel repeats the snapshot's causes, and a notice says better why it has no token.
  const own = problems.filter((problem) => !snapshot?.causes.includes(problem));
  return [
    ...(lacksToken(notices, name) ? [] : own).map((problem) => `${name}: ${problem}`),
    ...waitingSenders.map(
      ({ sender }) => `${name}: ${sender} is not heard until you run: homeward allow ${sender}`,
    ),
  ];
}

function ofSession({ sessionId, permissions, busyReason }: Schemas["Session"]): string[] {
  const lines = permissions.map(
    ({ toolCall }) =>
      `Session ${sessionId} asks for permission (${toolCall.title ?? "a tool call"}). ` +
      `Answer it: homeward attach ${sessionId}`,
  );
  return busyReason ? [...lines, `Session ${sessionId} is held back. ${busyReason}`] : lines;
}

/** One line for a hold on an agent, however many of its sessions follow a pull request. */
function ofHolds(sessions: readonly Schemas["Session"][]): Set<string> {
  const following = sessions.filter(
    ({ state, prs }) => state !== "archived" && prs.some((pr) => (pr.state ?? "open") === "open"),
  );
  return new Set(following.flatMap(({ hold }) => (hold ? describeHold(hold) : [])));
}

function ofPr(pr: Schemas["WatchedPr"]): string[] {
  const name = prName(pr);
  const lines: string[] = [];
  if (pr.unreadable) lines.push(`${name} cannot be read. ${pr.unreadable}`);
  if (pr.paused) {
    const why =
      pr.paused === "by_hand"
        ? "by hand"
        : `because CI, conflicts or bots woke its session ${counted(pr.autoWakes, "time")} in a row`;
    lines.push(`${name} is paused ${why}. Go on with: homeward resume ${name}`);
  }
  if (pr.deadEvents > 0) {
    const dead = counted(pr.deadEvents, "dead event");
    lines.push(`${name} has ${dead}. Try again with: homeward replay --pr ${name}`);
  }
  return lines;
}

function ofUnwatched(bindings: NonNullable<Status["unwatched"]>): string[] {
  return [...Map.groupBy(bindings, ({ why }) => why)].map(([why, alike]) => {
    const [first, ...others] = new Set(alike.map(({ url }) => url));
    const what = others.length === 0 ? `${first} is` : `${first} and ${others.length} more are`;
    return `${what} bound, but not watched. ${why}`;
  });
}
