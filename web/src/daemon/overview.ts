import { DaemonError, type Schemas, unwrap } from "@homeward/sdk";
import { computed } from "@preact/signals";
import { pollingClient } from "./client.ts";
import { createResource, keepIfSame } from "./resource.ts";
import { signOut, token, wasRejected } from "./sign-in.ts";

const NOT_MODIFIED = 304;
const UNAUTHORIZED = 401;

interface SessionList {
  etag: string | undefined;
  sessions: Schemas["Session"][];
}

export const sessionList = createResource(readSessions);
export const channelsStatus = createResource<Schemas["ChannelsStatus"]>(async (previous) => {
  const status = await unwrap(pollingClient().GET("/channels"));
  return keepIfSame(previous, { ...status, prs: keepIfSame(previous?.prs, status.prs) });
});

export const sessions = computed(() => sessionList.data.value?.sessions ?? []);
export const watchedPrs = computed(() => channelsStatus.data.value?.prs ?? []);

export const sessionsById = computed(
  () => new Map(sessions.value.map((session) => [session.sessionId, session])),
);

/** Under each spelling of its URL, since a binding keeps the old one after a rename. */
export const watchedByUrl = computed(
  () =>
    new Map(watchedPrs.value.flatMap((pr) => [pr.url, ...pr.boundUrls].map((url) => [url, pr]))),
);

export async function refreshOverview(): Promise<void> {
  await Promise.all([sessionList.refresh(), channelsStatus.refresh()]);
}

async function readSessions(previous: SessionList | undefined): Promise<SessionList> {
  const sentToken = token.peek();
  const header = previous?.etag === undefined ? {} : { "If-None-Match": previous.etag };
  const call = pollingClient().GET("/sessions", { params: { header } });
  const { response } = await call;
  if (response.status === NOT_MODIFIED && previous !== undefined) return previous;
  if (response.status === UNAUTHORIZED && sentToken === token.peek()) {
    wasRejected.value = true;
    signOut();
  }
  const known = sessionsById.peek();
  const answer = await unwrap(call);
  return {
    etag: response.headers.get("ETag") ?? undefined,
    sessions: answer.sessions.map((session) => keepIfSame(known.get(session.sessionId), session)),
  };
}

export function isNoAnswer(error: unknown): boolean {
  return error instanceof DaemonError && error.status === undefined;
}
