import { type PrReference, refersTo } from "@homeward/base";
import { createFollowers } from "../../bindings/followers.ts";
import type { ChannelContext } from "../../channel-context.ts";
import type { SessionAddress } from "../../core/turns/daemons.ts";

type Found = { session: SessionAddress; prUrl: string } | { problem: string };

/** The session that the pull request's events go to: its most recently active follower. */
export async function findBoundSession(
  context: ChannelContext,
  reference: PrReference,
): Promise<Found> {
  const snapshot = await createFollowers(context).refresh();
  const followers = (snapshot.byNumber.get(reference.number) ?? []).filter(({ address }) =>
    refersTo(reference, address),
  );
  const [first] = followers;
  if (first === undefined) {
    const unknown = `Not every session could be read, so try again. ${snapshot.causes.join(" ")}`;
    return { problem: snapshot.complete ? "No session is bound to that pull request." : unknown };
  }
  const other = followers.find(({ address }) => !refersTo(first.address, address));
  if (other) return { problem: `That could be ${first.url} or ${other.url}. Give its URL.` };

  const { baseUrl } = first.daemon;
  const daemon = baseUrl === context.daemons[0]?.baseUrl ? undefined : baseUrl;
  return { session: { sessionId: first.sessionId, cwd: first.cwd, daemon }, prUrl: first.url };
}
