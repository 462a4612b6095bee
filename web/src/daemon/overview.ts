import { DaemonError, type Schemas, unwrap } from "@homeward/sdk";
import { computed, effect } from "@preact/signals";
import { pollingClient } from "./client.ts";
import { indexPrs } from "./pr-index.ts";
import { createResource, keepIfSame } from "./resource.ts";
import { isRejection, signOut, token } from "./sign-in.ts";

const NOT_MODIFIED = 304;

interface SessionList {
  etag: string | undefined;
  sessions: Schemas["Session"][];
}

export const sessionList = createResource(readSessions);
export const channelsStatus = createResource<Schemas["ChannelsStatus"]>(async (previous) => {
  const status = await unwrap(pollingClient().GET("/channels"));
  const prs = keepIfSame(previous?.prs, status.prs);
  const former = keepIfSame(previous?.former, status.former ?? []);
  return keepIfSame(previous, { ...status, prs, former });
});
export const attention = createResource<Schemas["Attention"]>(async (previous) =>
  keepIfSame(previous, await unwrap(pollingClient().GET("/channels/attention"))),
);

/** What every view draws on. */
export const OVERVIEW = [sessionList, channelsStatus, attention];

effect(() => {
  if (token.value === "") for (const resource of OVERVIEW) resource.forget();
});

export const sessions = computed(() => sessionList.data.value?.sessions ?? []);
export const watchedPrs = computed(() => channelsStatus.data.value?.prs ?? []);
const formerPrs = computed(() => channelsStatus.data.value?.former ?? []);
export const needs = computed(() => attention.data.value?.items ?? []);

export const sessionsById = computed(
  () => new Map(sessions.value.map((session) => [session.sessionId, session])),
);
export const needsBySession = computed(() => Map.groupBy(needs.value, (item) => item.sessionId));
export const findPr = computed(() => indexPrs([...formerPrs.value, ...watchedPrs.value]));

export async function refreshOverview(): Promise<void> {
  await Promise.all(OVERVIEW.map((resource) => resource.refresh()));
}

async function readSessions(previous: SessionList | undefined): Promise<SessionList> {
  const sentToken = token.peek();
  const header = previous?.etag === undefined ? {} : { "If-None-Match": previous.etag };
  const call = pollingClient().GET("/sessions", { params: { header } });
  const { response } = await call;
  if (response.status === NOT_MODIFIED && previous !== undefined) return previous;
  const answer = await unwrap(call).catch((error: unknown) => {
    if (isRejection(error) && sentToken !== "" && sentToken === token.peek()) signOut("rejected");
    throw error;
  });
  const known = sessionsById.peek();
  return {
    etag: response.headers.get("ETag") ?? undefined,
    sessions: answer.sessions.map((session) => keepIfSame(known.get(session.sessionId), session)),
  };
}

export function isNoAnswer(error: unknown): boolean {
  return error instanceof DaemonError && error.status === undefined;
}
