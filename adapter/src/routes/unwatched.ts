import { parsePrLink, SECOND_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { mayFollow } from "../delivery/follower.ts";
import { within } from "../delivery/scheduler.ts";
import type { PullChannel } from "../pulls/channel.ts";
import type { RunningChannels } from "./running-channels.ts";

/** A status must not hang on a daemon that does. The snapshot's causes tell of that one. */
const DAEMON_WAIT_MS = 2 * SECOND_MS;

type Unwatched = NonNullable<Schemas["ChannelsStatus"]["unwatched"]>;

/** The daemons are asked afresh, because there may be no channel that ever asks them. */
export async function listUnwatched({
  daemons,
  forges,
  clock,
}: RunningChannels): Promise<Unwatched> {
  const answers = await Promise.all(
    daemons.urls.map((url) => within(clock, DAEMON_WAIT_MS, daemons.bindings(url))),
  );
  const views = forges.map(({ view }) => view);
  return answers
    .flatMap((answer) => (answer?.outcome === "ok" ? answer.value.bindings : []))
    .filter(mayFollow)
    .flatMap(({ sessionId, prs }) =>
      prs.flatMap(({ url, state = "open" }) => {
        const why = state === "open" ? whyUnwatched(url, views) : undefined;
        return why === undefined ? [] : { url, sessionId, why };
      }),
    );
}

function whyUnwatched(url: string, views: PullChannel["view"][]): string | undefined {
  const link = parsePrLink(url);
  if (link === undefined) return "Homeward knows no forge that has such links.";
  const { host } = link.address;
  const ofHost = views.filter((view) => view.host === host);
  if (ofHost.some(({ isDelivering }) => isDelivering)) return undefined;
  return ofHost[0]
    ? `Set deliverToBoundSessions: true for the channel ${ofHost[0].name}, and restart.`
    : `No channel is for ${host}. Add one with type: ${link.forge} to the config file, and restart.`;
}
