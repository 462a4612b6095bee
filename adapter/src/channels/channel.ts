import { type Clock, type Database, isoTime, type Log } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { Waits } from "./waits.ts";

export interface DaemonAddress {
  baseUrl: string;
  token: string;
  /** Marks our prompts as relayed. Without it the daemon takes them for the user's own. */
  relayCredential?: string | undefined;
}

/** Everything that a channel may touch. A simulation passes its own of each. */
export interface ChannelContext {
  /** The channel's name in the config file, which keeps its stored state apart from others'. */
  name: string;
  /** The first hosts the channel's own sessions. */
  daemons: readonly DaemonAddress[];
  database: Database;
  clock: Clock;
  newId: () => string;
  /** See `guardFetch` for its limits. */
  fetch: typeof fetch;
  waits: Waits;
  log: Log;
}

export type ChannelHealth = Pick<Schemas["ChannelStatus"], "problems"> &
  Partial<Omit<Schemas["ChannelStatus"], "name" | "type" | "waitingSenders">>;

/** How to judge a channel's problems. Any that is not `standing` may pass with the next poll. */
interface Troubles {
  standing: string[];
  /** Undefined if it does not poll. */
  pollEveryMs: number | undefined;
}

export interface Channel {
  /** Starts the timers and listeners. It does not wait for the platform. */
  start(): Promise<void>;
  /** One full pass. It never sleeps, and reports a fault through `status` instead of throwing. */
  poll(): Promise<void>;
  /** Stops the timers and listeners, and waits for the work in hand. */
  stop(): Promise<void>;
  status(): ChannelHealth;
  troubles(): Troubles;
  /** A private chat queues this for each of its `allowedUsers`, unless it knows the key. */
  tell?(key: string, text: string): void;
  /** Its one spelling for a sender, if that is not `senderKey`. */
  senderKey?(name: string): string;
  /** A person allowed a sender, resumed a pull request or replayed an event. */
  nudge?(): void;
}

/** What is wrong with a channel now. Each problem is logged when it begins, not at every poll. */
export interface Health {
  /** Sets the problem of one part of the work, or with none clears it. */
  report(part: string, problem: string | undefined): void;
  has(part: string): boolean;
  /** Marks a problem as one that no later poll will end. */
  noteStanding(problem: string): void;
  standing(): string[];
  noteAccount(login: string): void;
  account(): string | undefined;
  notePoll(): void;
  status(): ChannelHealth;
}

export function createHealth({ name, clock, log }: ChannelContext): Health {
  const problems = new Map<string, string>();
  const facts: Omit<ChannelHealth, "problems"> = {};
  let standing: string | undefined;

  return {
    report(part: string, problem: string | undefined): void {
      if (problem === undefined) {
        if (problems.delete(part)) log.info({ channel: name, part }, "A problem is over");
        return;
      }
      if (![...problems.values()].includes(problem)) {
        log.warn({ channel: name, problem }, "The channel has a problem");
      }
      problems.set(part, problem);
    },
    has: (part) => problems.has(part),
    noteStanding(problem: string): void {
      standing = problem;
    },
    standing: () => [...new Set(problems.values())].filter((problem) => problem === standing),
    noteAccount(login: string): void {
      facts.account = login;
    },
    account: () => facts.account,
    notePoll(): void {
      facts.lastPollAt = isoTime(clock.now());
      if (problems.size === 0) facts.lastGoodPollAt = facts.lastPollAt;
    },
    status: () => ({ ...facts, problems: [...new Set(problems.values())] }),
  };
}
