import { type Clock, parsePrLink, SECOND_MS, within } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { DaemonAnswer, Daemons } from "../delivery/daemons.ts";
import { type Follower, mayFollow } from "../delivery/follower.ts";
import type { PullChannel } from "../pulls/channel.ts";
import type { StoredSubject } from "../pulls/inbox/subject-store.ts";
import type { Watch } from "../pulls/inbox/watch-store.ts";

/** A status must not hang on a daemon that does. */
export const DAEMON_WAIT_MS = 2 * SECOND_MS;
const TOO_SLOW = {
  outcome: "unavailable",
  message: `It did not answer within ${DAEMON_WAIT_MS / SECOND_MS} s.`,
} as const;

export type View = PullChannel["view"];

type Unwatched = NonNullable<Schemas["ChannelsStatus"]["unwatched"]>;

export interface OpenBinding {
  url: string;
  row: Schemas["PrBinding"];
}

/** As of the channel's last snapshot, the most recently active first. */
export function followersOf(view: View, subject: StoredSubject): Follower[] {
  return view.watchList.followersOf(view.followers.latest(), subject).followers;
}

/** The same for a name that the forge has not recognised. */
export function followersOfWatch(view: View, { repository, number }: Watch): Follower[] {
  return (view.followers.latest()?.byNumber.get(number) ?? []).filter(
    ({ address }) => address.host === view.host && address.repository === repository,
  );
}

export async function inTime<Value>(
  clock: Clock,
  asked: Promise<DaemonAnswer<Value>>,
): Promise<DaemonAnswer<Value>> {
  return (await within(clock, DAEMON_WAIT_MS, asked)) ?? TOO_SLOW;
}

/** Less those known to be closed or merged. */
export function openBindings(answer: DaemonAnswer<Schemas["PrBindings"]>): OpenBinding[] {
  return (answer.outcome === "ok" ? answer.value.bindings : [])
    .filter(mayFollow)
    .flatMap((row) =>
      row.prs.flatMap(({ url, state = "open" }) => (state === "open" ? { url, row } : [])),
    );
}

/** The daemons are asked afresh, because there may be no channel that ever asks them. */
export async function listUnwatched(running: {
  daemons: Daemons;
  forges: PullChannel[];
  clock: Clock;
}): Promise<Unwatched> {
  const { daemons, forges, clock } = running;
  const answers = await Promise.all(
    daemons.urls.map((url) => inTime(clock, daemons.bindings(url))),
  );
  return unwatchedOf(answers.flatMap(openBindings), forges);
}

export function unwatchedOf(bindings: OpenBinding[], forges: PullChannel[]): Unwatched {
  const views = forges.map(({ view }) => view);
  return bindings.flatMap(({ url, row: { sessionId } }) => {
    const why = whyUnwatched(url, views);
    return why === undefined ? [] : { url, sessionId, why };
  });
}

function whyUnwatched(url: string, views: View[]): string | undefined {
  const link = parsePrLink(url);
  if (link === undefined) return "Homeward knows no forge that has such links.";
  if (link.forge === "aone") return "Aone reviews raise no events, so look at them there.";
  const { host } = link.address;
  const ofHost = views.filter((view) => view.host === host);
  if (ofHost.some(({ isDelivering }) => isDelivering)) return undefined;
  return ofHost[0]
    ? `Set deliverToBoundSessions: true for the channel ${ofHost[0].name}, and restart.`
    : `No channel watches ${host}. Give the config file one with type: ${link.forge} and deliverToBoundSessions: true, and restart.`;
}
