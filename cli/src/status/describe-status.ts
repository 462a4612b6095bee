import { counted } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import stringWidth from "string-width";
import type { Owner } from "../home/owner.ts";
import { printableLine } from "../terminal/printable.ts";
import { table } from "../terminal/table.ts";
import { clockTime, NO_SESSIONS, prName, relativeTime } from "../terminal/words.ts";

/** What `homeward status --json` prints. A relay has no sessions. */
export type Status = Omit<Owner, "token"> &
  Schemas["ChannelsStatus"] & {
    home: string;
    attention: Schemas["Attention"];
    sessions?: Schemas["Session"][];
  };

type Item = Schemas["AttentionItem"];

interface Screen {
  rows: number;
  columns: number;
}

/** Blank lines between the sections, a heading, and the lines that say what was left out. */
const FRAME_ROWS = 6;
const TERMINAL_ROWS = 3;

/** The list comes first, and has the first claim on the screen. With no screen, nothing is left out. */
export function describeStatus(status: Status, nowMs: number, screen?: Screen): string {
  const { items, dismissed } = status.attention;
  const { rows, columns } = screen ?? { rows: Infinity, columns: Infinity };
  const heightOf = (lines: string[]): number =>
    lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(stringWidth(line) / columns)), 0);
  const about = [
    ...summary(status),
    ...describeTerminals(status.sessions ?? [], screen ? TERMINAL_ROWS : Infinity),
    ...status.channels.flatMap((channel) => describeChannel(channel, nowMs)),
  ];
  let room = rows - FRAME_ROWS - heightOf(about);

  const shown = new Set<Item>();
  for (const item of oneOfEachFirst(items)) {
    const height = heightOf(describeItem(item, nowMs));
    if (height > room && shown.size > 0) break;
    shown.add(item);
    room -= height;
  }
  const list = [
    heading(items, dismissed),
    ...items.filter((item) => shown.has(item)).flatMap((item) => describeItem(item, nowMs)),
    ...leftOut(items.length - shown.size, "more item"),
  ];
  const aside =
    screen || dismissed.length === 0
      ? []
      : ["Dismissed:", ...dismissed.flatMap((item) => describeItem(item, nowMs))];

  const prs = status.prs.toSorted((one, other) => urgencyOf(other) - urgencyOf(one));
  const tableOf = (count: number): string[] =>
    count < 1 ? [] : table([PR_COLUMNS, ...prs.slice(0, count).map(prRow)]);
  let count = Math.max(0, Math.min(prs.length, room));
  while (count > 0 && heightOf(tableOf(count)) > room) count -= 1;
  const pulls = [
    ...tableOf(count),
    ...leftOut(prs.length - count, count > 0 ? "more pull request" : "pull request"),
  ];

  return [list, aside, about, pulls]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function heading(items: Item[], dismissed: Item[]): string {
  const aside = dismissed.length > 0 ? ` (${dismissed.length} dismissed)` : "";
  if (items.length === 0) return `Nothing needs you${aside}.`;
  const how = items.some(({ dismissible }) => dismissible)
    ? " To hide one: homeward dismiss ID"
    : "";
  return `Needs you: ${counted(items.length, "item")}${aside}.${how}`;
}

function describeItem({ id, cause, remedy, since, retryAt }: Item, nowMs: number): string[] {
  const began = since && ` (${relativeTime(since, nowMs)})`;
  const retry = retryAt && ` Events wait until ${clockTime(retryAt)}.`;
  return [
    `- ${printableLine(`[${id}] ${cause}${retry ?? ""}${began ?? ""}`)}`,
    `  ${printableLine(remedy)}`,
  ];
}

/** So that a thousand of one kind cannot push another kind off the screen. */
function oneOfEachFirst(items: Item[]): Item[] {
  return [...Map.groupBy(items, ({ kind }) => kind).values()]
    .flatMap((alike) => alike.map((item, place) => ({ item, place })))
    .sort((one, other) => one.place - other.place)
    .map(({ item }) => item);
}

function leftOut(count: number, noun: string): string[] {
  return count > 0 ? [`${counted(count, noun)}: homeward status --all`] : [];
}

function urgencyOf(pr: Schemas["WatchedPr"]): number {
  const isOpen = pr.state === "open" && pr.unreadable === undefined;
  const isRed = isOpen && (pr.ci === "failing" || pr.conflicting === true);
  const mayBeOpen = pr.state !== "merged" && pr.state !== "closed";
  const hasEvents = pr.waitingEvents + pr.deadEvents > 0;
  return Number(mayBeOpen) + Number(isOpen) + Number(isRed) + 4 * Number(hasEvents);
}

function summary({ command, url, pid, home, sessions }: Status): string[] {
  const name = command === "relay" ? "Homeward's relay" : "Homeward";
  const running = `${name} is running at ${url} (process ${pid}, home ${home}).`;
  if (sessions === undefined) return [running];
  if (sessions.length === 0) return [running, NO_SESSIONS];
  const counts = ["live", "dormant", "archived"].map(
    (state) => `${sessions.filter((session) => session.state === state).length} ${state}`,
  );
  return [running, `Sessions: ${counts.join(", ")}.`];
}

/** The list names a wait only once it has lasted, but someone who asks should hear of it at once. */
function describeTerminals(sessions: Schemas["Session"][], most: number): string[] {
  const hooked = sessions.filter(({ terminal, state }) => terminal && state !== "archived");
  const open = hooked.filter(({ terminal }) => terminal?.state !== "closed").length;
  const held = hooked.filter(({ busyReason }) => busyReason);
  return [
    ...(open > 0 ? [`Open in a terminal: ${counted(open, "session")}.`] : []),
    ...held
      .slice(0, most)
      .map(({ sessionId, busyReason }) => printableLine(`Session ${sessionId}: ${busyReason}`)),
    ...leftOut(held.length - most, "more waiting terminal"),
  ];
}

const CONNECTION_WORDS = {
  connecting: "began to connect",
  connected: "connected",
  dropped: "lost its connection",
};

function describeChannel(channel: Schemas["ChannelStatus"], nowMs: number): string[] {
  const { name, account, connection, lastGoodPollAt, limitedUntil, quotas } = channel;
  const when = (time: string): string => relativeTime(time, nowMs);
  const who = account === undefined ? name : `${name}, as ${account}`;
  const poll = lastGoodPollAt ? `last good poll ${when(lastGoodPollAt)}` : "no good poll yet";
  // A quota is read only when it is used, so its count can be from before it was renewed.
  const current = quotas.filter(({ resetAt }) => Date.parse(resetAt) > nowMs);
  const details = current.map(
    ({ resource, remaining, limit, resetAt }) =>
      `${resource} quota: ${remaining} of ${limit} left, renewed ${when(resetAt)}`,
  );
  if (limitedUntil) details.push(`waiting out a rate limit, which ends ${when(limitedUntil)}`);
  const socket = connection && `${CONNECTION_WORDS[connection.state]} ${when(connection.since)}`;
  // The list of what needs the user waits a minute or more, and a newcomer looks at once.
  const isDown = connection ? connection.state === "dropped" : lastGoodPollAt === undefined;
  if (isDown) details.push(...channel.problems.map(printableLine));
  return [
    printableLine(`Channel ${who}: ${socket ?? poll}.`),
    ...details.map((line) => `  ${line}`),
  ];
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
