import { DAY_MS, HOUR_MS, MINUTE_MS } from "@homeward/base";
import type { ChannelContext } from "../../../channels/channel.ts";
import type { PublicLane } from "../../../pulls/deliver/to-public.ts";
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

export function createNotificationReader(
  { clock, log, waits }: Pick<ChannelContext, "clock" | "log" | "waits">,
  taker: ThreadTaker,
): Pick<PublicLane, "read" | "standing"> {
  const { api, inbox } = taker;
  const intake = createIntake(taker);
  const createdAtMs = clock.now();
  let validator: { lastModified: string; atMs: number } | undefined;
  let deniedAtMs: number | undefined;
  /** That of the last read, which lasts through the wait for the next. */
  let trouble: string | undefined;

  function troubleOf({ cause, message }: Failure): string | undefined {
    // The channel itself reports a rate limit, and a token that is refused everything.
    if (cause === "limited" || cause === "rejected") return undefined;
    return `Notifications could not be read, and are tried again. ${message}`;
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

  async function readNow(viewer: string): Promise<Failure | undefined> {
    const nowMs = clock.now();
    const askedAtMs = api.timeAt(nowMs);
    const sinceMs = windowStartMs(askedAtMs);
    const listing = await listThreads(api.http, sinceMs, ifModifiedSince(askedAtMs));
    if (!listing.ok) {
      if (!isOutOfReach(listing)) return listing;
      if (deniedAtMs === undefined) log.warn({ problem: CANNOT_READ }, "Public lane");
      deniedAtMs = nowMs;
      return undefined;
    }

    deniedAtMs = undefined;
    const { threads, lastModified, pollIntervalMs } = listing.value;
    waits.hold(POLL_SCOPE, nowMs + pollIntervalMs);
    if (threads === undefined) return undefined;
    validator = undefined;
    const taken = await intake.takeAll(threads, { viewer, sinceMs, askedAtMs });
    if (!taken.ok) return taken;

    // A repository that waits for approval keeps the window open, so its threads can be read again.
    if (taken.value === "done")
      inbox.marks.set("notifications", Math.max(sinceMs, askedAtMs - OVERLAP_MS));
    if (lastModified !== undefined && isSecondOver(Date.parse(lastModified), askedAtMs)) {
      validator = { lastModified, atMs: askedAtMs };
    }
    return undefined;
  }

  async function read(viewer: string): Promise<string | undefined> {
    const isDenied = deniedAtMs !== undefined && Math.abs(clock.now() - deniedAtMs) < HOUR_MS;
    if (isDenied || waits.until(POLL_SCOPE) !== undefined) return trouble;
    const failure = await readNow(viewer);
    if (failure) validator = undefined;
    trouble = failure && troubleOf(failure);
    return trouble;
  }

  return { read, standing: () => (deniedAtMs === undefined ? [] : [CANNOT_READ]) };
}
