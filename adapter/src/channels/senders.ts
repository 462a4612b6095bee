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
  return exactSenderKey(name).toLowerCase();
}

/** For a platform whose ids may differ only in the case of a letter. */
export function exactSenderKey(name: string): string {
  return name.trim().replace(/^@/, "");
}

const REQUEST_LIFE_MS = 30 * DAY_MS;
/** Anyone can make a request. One who finds the list full can still be allowed by name. */
const MAX_REQUESTS = 100;

/** As they are stored in the column `approved`. */
const STANDINGS = { denied: -1, waiting: 0, allowed: 1 } as const;

type Standing = keyof typeof STANDINGS;

/** Senders whom a person allowed or denied, and those who wait for that. */
export interface Approvals {
  isApproved(sender: string): boolean;
  approve(sender: string): void;
  /** A denial comes before the sender policy, and lasts until an approval. */
  isDenied(sender: string): boolean;
  deny(sender: string): void;
  /** Oldest first. */
  list(): { sender: string; state: Standing; sinceMs: number }[];
  /** Notes that the sender waits. False if they do already, or if the list is full. */
  request(sender: string): boolean;
  /** The sender no longer waits, because their permission could be read after all. */
  withdraw(sender: string): void;
  waiting(): { sender: string; sinceMs: number }[];
  forgetOldRequests(): void;
}

export function createApprovals(
  context: Pick<ChannelContext, "name" | "database" | "clock">,
  keyOf: (name: string) => string = senderKey,
): Approvals {
  const { name, database, clock } = context;

  function approval(sender: string): number | undefined {
    return database.get<{ approved: number }>(
      "SELECT approved FROM approvals WHERE channel = ? AND sender = ?",
      name,
      keyOf(sender),
    )?.approved;
  }

  function save(sender: string, standing: Standing): void {
    database.run(
      "INSERT OR REPLACE INTO approvals VALUES (?, ?, ?, ?)",
      name,
      keyOf(sender),
      STANDINGS[standing],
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
    isApproved: (sender) => approval(sender) === STANDINGS.allowed,
    approve: (sender) => save(sender, "allowed"),
    isDenied: (sender) => approval(sender) === STANDINGS.denied,
    deny: (sender) => save(sender, "denied"),
    list: () =>
      database.all(
        `SELECT sender, since_ms AS sinceMs,
           CASE approved WHEN 1 THEN 'allowed' WHEN 0 THEN 'waiting' ELSE 'denied' END AS state
         FROM approvals WHERE channel = ? ORDER BY since_ms`,
        name,
      ),
    request(sender: string): boolean {
      if (approval(sender) !== undefined || waiting().length >= MAX_REQUESTS) return false;
      save(sender, "waiting");
      return true;
    },
    withdraw(sender: string): void {
      if (approval(sender) !== STANDINGS.waiting) return;
      database.run("DELETE FROM approvals WHERE channel = ? AND sender = ?", name, keyOf(sender));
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
