import { type Clock, counted } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { DaemonAnswer, Daemons } from "../delivery/daemons.ts";
import type { PullChannel } from "../pulls/channel.ts";
import { outcomeOfHold } from "../pulls/inbox/outcomes.ts";
import { inTime, type OpenBinding, openBindings, unwatchedOf } from "./bindings.ts";
import { advice, type Need } from "./need.ts";
import { ofAgent } from "./of-events.ts";

/** What each daemon says that it needs, and what its bindings show. Not every daemon says anything. */
export async function ofDaemons(
  daemons: Daemons,
  forges: PullChannel[],
  clock: Clock,
): Promise<Need[]> {
  const answers = await Promise.all(
    daemons.urls.map(async (url) => {
      const [bindings, own] = await Promise.all([
        inTime(clock, daemons.bindings(url)),
        inTime(clock, askForNeeds(daemons, url)),
      ]);
      return { open: openBindings(bindings), needs: ofAnswers(url, daemons, bindings, own) };
    }),
  );
  const open = answers.flatMap((answer) => answer.open);
  return [
    ...answers.flatMap(({ needs }) => needs),
    ...open.flatMap(ofHold),
    ...ofUnwatched(open, forges),
  ];
}

async function askForNeeds(daemons: Daemons, url: string): ReturnType<Daemons["needs"]> {
  const hasRoute = await daemons.has(url, "needs");
  return hasRoute ? daemons.needs(url) : { outcome: "ok", value: { needs: [] } };
}

function ofAnswers(
  url: string,
  { urls }: Daemons,
  bindings: DaemonAnswer<Schemas["PrBindings"]>,
  own: DaemonAnswer<Schemas["NeedList"]>,
): Need[] {
  // A lone daemon is the same after a restart, whatever port it has now.
  const daemon = urls.length === 1 ? "" : url;
  const needs = (own.outcome === "ok" ? own.value.needs : []).map(
    ({ key, kind, cause, remedy, dismissible, sessionId, since = "" }): Need => ({
      ...{ kind, cause, remedy, dismissible, sessionId },
      key: `${daemon} ${key}`,
      sinceMs: Date.parse(since) || undefined,
    }),
  );
  const [failure] = [bindings, own].filter((answer) => answer.outcome !== "ok");
  if (failure && !needs.some(({ kind }) => kind === "storage")) {
    const cause = `The daemon at ${url} cannot be asked about its sessions. ${failure.message}`;
    const remedy = "Check that it is running, and read its log.";
    needs.push({ kind: "daemon", key: daemon, cause, remedy });
  }
  if (bindings.outcome === "ok" && bindings.value.partial) {
    const { partialReason = `The daemon at ${url} could not read all of its sessions.` } =
      bindings.value;
    const { cause, remedy } = advice(partialReason, "Read that daemon's log.");
    const hidden = `Not every session's bindings can be read. ${cause}`;
    needs.push({ kind: "daemon", key: `${daemon} ${partialReason}`, cause: hidden, remedy });
  }
  return needs;
}

/** An outage often passes in a minute, so it is listed only once an event has waited for it. */
function ofHold({ url, row: { hold, sessionId } }: OpenBinding): Need[] {
  if (hold === undefined) return [];
  const { reason, retryAtMs } = outcomeOfHold(hold);
  const need = ofAgent(reason, hold.message);
  const ofSession = reason === "session_lost" && { sessionId };
  return need ? [{ ...need, ...ofSession, retryAtMs, pr: { url, name: url } }] : [];
}

function ofUnwatched(open: OpenBinding[], forges: PullChannel[]): Need[] {
  return [...Map.groupBy(unwatchedOf(open, forges), ({ why }) => why)].flatMap(([why, alike]) => {
    const urls = [...new Set(alike.map(({ url }) => url))];
    const more = urls.length === 1 ? "is" : `and ${counted(urls.length - 1, "other")} are`;
    const cause = `${urls[0]} ${more} bound, but not watched.`;
    return urls.map((url) => ({
      kind: "unwatched",
      key: why,
      cause,
      remedy: why,
      pr: { url, name: url },
    }));
  });
}
