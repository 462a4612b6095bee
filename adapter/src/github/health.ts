import { isoTime } from "@homeward/base";
import type { ChannelContext, ChannelHealth } from "../channel-context.ts";

/** What is wrong with a channel now. Each problem is logged when it begins, not at every poll. */
export interface Health {
  /** Sets the problem of one part of the work, or with none clears it. */
  report(part: string, problem: string | undefined): void;
  noteAccount(login: string): void;
  notePoll(): void;
  status(): ChannelHealth;
}

export function createHealth({ name, clock, log }: ChannelContext): Health {
  const problems = new Map<string, string>();
  const facts: Omit<ChannelHealth, "problems"> = {};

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
    noteAccount(login: string): void {
      facts.account = login;
    },
    notePoll(): void {
      facts.lastPollAt = isoTime(clock.now());
      if (problems.size === 0) facts.lastGoodPollAt = facts.lastPollAt;
    },
    status: () => ({ ...facts, problems: [...new Set(problems.values())] }),
  };
}
