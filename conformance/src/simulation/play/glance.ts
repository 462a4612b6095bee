import type { Schemas } from "@homeward/sdk";
import { asking } from "./person-steps.ts";
import type { Run } from "./run.ts";

/** What a user who looked at one moment was shown, beside what was so. */
export interface Glance {
  atMs: number;
  items: Schemas["AttentionItem"][];
  events: Schemas["ChannelEvent"][];
  /** The numbers of the pull requests that are paused. */
  paused: number[];
  /** The sessions whose agent waits for a permission. */
  asking: string[];
  /** Those that did before the look. One that began or ended during it may be on the list or not. */
  askedBefore: string[];
  /** A daemon is down. */
  isDaemonDown: boolean;
  /** The faults have stopped, and polls have followed. */
  isCalm: boolean;
}

/**
 * Its requests go round the wire: they are the user's, and no part of what the adapter has heard.
 * `settled` are the events that the last of the calm polls has just left.
 */
export async function glance({ world }: Run, settled?: Glance["events"]): Promise<Glance[]> {
  const isCalm = settled !== undefined;
  if (!world.adapter.isUp()) return [];
  // One that dies of the look itself may have answered first.
  const isDaemonDown = world.daemons.some((daemon) => !daemon.isUp());
  const askedBefore = world.daemons.flatMap(asking);
  const stop = world.intercept((request, next) =>
    (world.daemons.find(({ baseUrl }) => request.url.startsWith(`${baseUrl}/`))?.send ?? next)(
      request,
    ),
  );
  try {
    const [items, events, { prs }] = await Promise.all([
      world.attention(),
      settled ?? world.events(),
      world.status(),
    ]);
    const paused = prs.filter((pr) => pr.paused).map(({ number }) => number);
    return [
      {
        atMs: world.clock.now(),
        items,
        events,
        paused,
        asking: world.daemons.flatMap(asking),
        askedBefore,
        isDaemonDown,
        isCalm,
      },
    ];
  } finally {
    stop();
  }
}
