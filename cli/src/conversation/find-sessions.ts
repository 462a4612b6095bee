import { keyOfAddress, parsePrReference, parsePrUrl, refersTo } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { UsageError } from "../usage-error.ts";

type Session = Schemas["Session"];

/** Fewer digits than this are a PR's number, though an id may happen to begin with them. */
export const SHORT_ID_LENGTH = 8;

interface Follower {
  session: Session;
  pr: Schemas["SessionPr"];
}

/** The sessions that are bound to the PR, in the order given. */
export function findFollowers(sessions: readonly Session[], name: string): Follower[] {
  const followers = sessions.flatMap((session) =>
    session.prs.filter((pr) => isNamed(pr, name)).map((pr) => ({ session, pr })),
  );
  // Two hosts can have one repository and number, which only the URLs tell apart.
  const urls = new Map(followers.map(({ pr: { url } }) => [keyOf(url), url]));
  if (urls.size > 1) {
    throw new UsageError(`${name} could be ${[...urls.values()].join(" or ")}. Name one of them.`);
  }
  return followers;
}

/** By its id, or the start of it. */
export function findById(sessions: readonly Session[], name: string): Session | undefined {
  const start = name.trim().toLowerCase();
  const matches = sessions.filter(({ sessionId }) => sessionId.toLowerCase().startsWith(start));
  const exact = matches.find(({ sessionId }) => sessionId.length === start.length);
  if (exact === undefined && matches.length > 1) {
    throw new UsageError(
      `${matches.length} sessions' ids begin with ${name}. Give more of the id.`,
    );
  }
  return exact ?? matches[0];
}

/** By its id, or as the one that a pull request's events go to. */
export function findNamed(sessions: Session[], name: string): Session {
  const isPr = name.length < SHORT_ID_LENGTH && parsePrReference(name) !== undefined;
  const session =
    findFollowers(sessions.filter(isPersonal), name)[0]?.session ??
    (isPr ? undefined : findById(sessions, name));
  if (session !== undefined) return session;
  throw new Error(
    `No session has the id ${name} or follows that pull request. See homeward sessions.`,
  );
}

/** The sessions that a PR's events can go to. */
export function isPersonal({ state, sourceType }: Session): boolean {
  return state !== "archived" && sourceType !== "channel";
}

function keyOf(url: string): string {
  const address = parsePrUrl(url);
  return address === undefined ? url : keyOfAddress(address);
}

function isNamed(pr: Schemas["SessionPr"], name: string): boolean {
  const reference = parsePrReference(name);
  const address = parsePrUrl(pr.url);
  if (reference !== undefined && address !== undefined) return refersTo(reference, address);
  // Another provider's PR is known only by its URL and its number.
  return pr.url === name.trim() || (!reference?.repository && reference?.number === pr.number);
}
