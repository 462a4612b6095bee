import { DAY_MS } from "@homeward/base";
import type { ChannelContext } from "./channel.ts";

export const SENDER_POLICIES = ["writers", "allowlist", "pairing", "open"] as const;

export type SenderPolicy = (typeof SENDER_POLICIES)[number];

/** `unapproved`: not heard for now, but a person can change that with `homeward allow`. */
export type SenderVerdict = "allowed" | "refused" | "unapproved";

interface SenderFacts {
  /** Named in `allowedUsers`, or allowed since. */
  listed: boolean;
  /** Undefined when the platform will not say. */
  canWrite?: boolean | undefined;
}

export function judgeSender(policy: SenderPolicy, sender: SenderFacts): SenderVerdict {
  if (sender.listed) return "allowed";
  switch (policy) {
    case "open":
      return "allowed";
    case "allowlist":
      return "refused";
    case "pairing":
      return "unapproved";
    case "writers":
      if (sender.canWrite === undefined) return "unapproved";
      return sender.canWrite ? "allowed" : "refused";
  }
}

/** One spelling for a sender, however a person typed the name. */
export function senderKey(name: string): string {
  return name.trim().replace(/^@/, "").toLowerCase();
}

const REQUEST_LIFE_MS = 30 * DAY_MS;
/** Anyone can make a request. One who finds the list full can still be allowed by name. */
const MAX_REQUESTS = 100;

/** Senders whom a person allowed with `homeward allow`, and those who wait for that. */
export interface Approvals {
  isApproved(sender: string): boolean;
  approve(sender: string): void;
  /** Notes that the sender waits. False if they do already, or if the list is full. */
  request(sender: string): boolean;
  /** The sender no longer waits, because their permission could be read after all. */
  withdraw(sender: string): void;
  waiting(): { sender: string; sinceMs: number }[];
  forgetOldRequests(): void;
}

export function createApprovals(
  context: Pick<ChannelContext, "name" | "database" | "clock">,
): Approvals {
  const { name, database, clock } = context;

  function approval(sender: string): number | undefined {
    return database.get<{ approved: number }>(
      "SELECT approved FROM approvals WHERE channel = ? AND sender = ?",
      name,
      senderKey(sender),
    )?.approved;
  }

  function save(sender: string, approved: 0 | 1): void {
    database.run(
      "INSERT OR REPLACE INTO approvals VALUES (?, ?, ?, ?)",
      name,
      senderKey(sender),
      approved,
      clock.now(),
    );
  }

  function waiting(): ReturnType<Approvals["waiting"]> {
    return database.all(
      `SELECT sender, since_ms AS sinceMs FROM approvals
       WHERE channel = ? AND NOT approved ORDER BY since_ms`,
      name,
    );
  }

  return {
    isApproved: (sender) => approval(sender) === 1,
    approve: (sender) => save(sender, 1),
    request(sender: string): boolean {
      if (approval(sender) !== undefined || waiting().length >= MAX_REQUESTS) return false;
      save(sender, 0);
      return true;
    },
    withdraw(sender: string): void {
      if (approval(sender) !== 0) return;
      database.run(
        "DELETE FROM approvals WHERE channel = ? AND sender = ?",
        name,
        senderKey(sender),
      );
    },
    waiting,
    forgetOldRequests(): void {
      database.run(
        "DELETE FROM approvals WHERE channel = ? AND NOT approved AND since_ms < ?",
        name,
        clock.now() - REQUEST_LIFE_MS,
      );
    },
  };
}
