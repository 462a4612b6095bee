import { DAY_MS, HOUR_MS, MINUTE_MS } from "@homeward/base";
import type { ChannelContext } from "../../../channels/channel.ts";
import { type Failure, isOutOfReach } from "../../../pulls/forge/answer.ts";
import { isSecondOver } from "../../../pulls/forge/time.ts";
import { createIntake, type ThreadTaker } from "./intake.ts";
import { listThreads } from "./notifications.ts";

/** A notification can trail its comment, so each read overlaps the last. */
const OVERLAP_MS = 10 * MINUTE_MS;

/** After a longer absence, what is older stays unread for the user instead of being answered. */
const MAX_LOOK_BACK_MS = 7 * DAY_MS;

const POLL_SCOPE = "notifications";

const CANNOT_READ =
  "This token cannot read notifications, so nothing is answered in public. Private delivery is " +
  "not affected. Use a classic token with the repo scope, or useLocalGh; or set publicReplies: false.";

interface NotificationReader {
  read(viewer: string): Promise<void>;
  problems(): string[];
}

export function createNotificationReader(
  { clock, log, waits }: Pick<ChannelContext, "clock" | "log" | "waits">,
  taker: ThreadTaker,
): NotificationReader {
  const { api, inbox } = taker;
  const intake = createIntake(taker);
  const createdAtMs = clock.now();
  let validator: { lastModified: string; atMs: number } | undefined;
  let deniedAtMs = Number.NEGATIVE_INFINITY;
  let problem: string | undefined;

  function report(next: string | undefined): void {
    if (next !== undefined && next !== problem) log.warn({ problem: next }, "Public lane");
    problem = next;
  }

  function reportFailure(failure: Failure): void {
    validator = undefined;
    // The channel itself reports a rate limit, and a token that is refused everything.
    if (failure.cause === "limited" || failure.cause === "rejected") return;
    report(`Notifications could not be read, and are tried again. ${failure.message}`);
  }

  /** The lane begins when it is first turned on: the user's backlog is not answered. */
  function windowStartMs(nowMs: number): number {
    const storedMs = inbox.marks.get("notifications");
    const beganMs = api.timeAt(createdAtMs);
    if (storedMs === undefined) inbox.marks.set("notifications", beganMs);
    return Math.min(Math.max(storedMs ?? beganMs, nowMs - MAX_LOOK_BACK_MS), nowMs);
  }

  /** A full listing now and then moves the window on, however quiet the inbox is. */
  function ifModifiedSince(nowMs: number): string | undefined {
    if (validator === undefined || Math.abs(nowMs - validator.atMs) > HOUR_MS) return undefined;
    return intake.hasNewlyApproved() ? undefined : validator.lastModified;
  }

  async function read(viewer: string): Promise<void> {
    const nowMs = clock.now();
    const askedAtMs = api.timeAt(nowMs);
    if (waits.until(POLL_SCOPE) !== undefined || Math.abs(nowMs - deniedAtMs) < HOUR_MS) return;
    const sinceMs = windowStartMs(askedAtMs);
    const listing = await listThreads(api.http, sinceMs, ifModifiedSince(askedAtMs));
    if (!listing.ok) {
      if (!isOutOfReach(listing)) return reportFailure(listing);
      deniedAtMs = nowMs;
      return report(CANNOT_READ);
    }

    const { threads, lastModified, pollIntervalMs } = listing.value;
    waits.hold(POLL_SCOPE, nowMs + pollIntervalMs);
    if (threads === undefined) return report(undefined);
    validator = undefined;
    const taken = await intake.takeAll(threads, { viewer, sinceMs, askedAtMs });
    if (!taken.ok) return reportFailure(taken);

    report(undefined);
    // A repository that waits for approval keeps the window open, so its threads can be read again.
    if (taken.value === "done")
      inbox.marks.set("notifications", Math.max(sinceMs, askedAtMs - OVERLAP_MS));
    if (lastModified !== undefined && isSecondOver(Date.parse(lastModified), askedAtMs)) {
      validator = { lastModified, atMs: askedAtMs };
    }
  }

  return { read, problems: () => (problem === undefined ? [] : [problem]) };
}
