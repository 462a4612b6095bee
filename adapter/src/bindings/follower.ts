import { type PrAddress, parsePrUrl } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { DaemonLink } from "./daemon-link.ts";
import { activeAtMs, parseTime } from "./known-sessions.ts";

/** A channel session answers in public, and the other two belong to a machine. */
const NEVER_FOLLOWS = ["channel", "agent", "agent-host"];

/** One session's binding to one pull request. */
export interface Follower {
  daemon: DaemonLink;
  sessionId: string;
  cwd: string | undefined;
  url: string;
  address: PrAddress;
  activeAtMs: number;
  boundAtMs: number | undefined;
  promptedAtMs: number | undefined;
  busy: boolean | undefined;
  head: string | undefined;
}

export type Session = Pick<Follower, "daemon" | "sessionId">;

export function followersIn(daemon: DaemonLink, row: Schemas["PrBinding"]): Follower[] {
  if (NEVER_FOLLOWS.includes(row.sourceType ?? "")) return [];
  return row.prs.flatMap((pr) => {
    const address = parsePrUrl(pr.url);
    if (address === undefined) return [];
    return {
      daemon,
      sessionId: row.sessionId,
      cwd: row.workspaceCwd,
      url: pr.url,
      address,
      activeAtMs: activeAtMs(row),
      boundAtMs: parseTime(pr.boundAt),
      promptedAtMs: parseTime(row.promptedAt),
      busy: row.busy,
      head: row.head,
    };
  });
}

/** Most recently active first. A tie goes to the later binding, and then by id, to be repeatable. */
export function byRecency(a: Follower, b: Follower): number {
  return (
    b.activeAtMs - a.activeAtMs ||
    (b.boundAtMs ?? 0) - (a.boundAtMs ?? 0) ||
    (a.sessionId < b.sessionId ? -1 : 1)
  );
}

/** Two daemons may use one session id. */
export function sessionKey(session: Session): string {
  return `${session.daemon.baseUrl} ${session.sessionId}`;
}
