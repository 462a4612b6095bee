import type { Clock } from "@homeward/base";
import type { TranscriptPageSchema } from "@homeward/openapi";
import type { SSEMessage, SSEStreamingApi } from "hono/streaming";
import type { z } from "zod";
import { STREAM_KEEP_ALIVE_MS, STREAM_PAGE_EVENTS } from "../limits.ts";
import { DELETED, type Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { StoredEvent } from "../store/transcript-store.ts";
import type { Clients } from "../turns/clients.ts";

interface StreamRequest {
  session: Session;
  lastEventId: number | undefined;
  clientId: string | undefined;
}

/** Writes the transcript from the reader's place on, no faster than the reader takes it. */
export async function streamEvents(
  { store, clients, clock }: { store: Store; clients: Clients; clock: Clock },
  stream: SSEStreamingApi,
  { session, lastEventId, clientId }: StreamRequest,
): Promise<void> {
  let cursor = Math.min(lastEventId ?? session.lastEventId, session.lastEventId);
  let news = Promise.withResolvers<void>();
  const remove = store.readers.add(session.id, {
    nudge: () => news.resolve(),
    end: () => stream.abort(),
  });
  stream.onAbort(() => news.resolve());

  async function catchUp(untilId: number): Promise<void> {
    while (cursor < untilId && !stream.aborted) {
      if (clientId !== undefined) clients.hear(session.id, clientId);
      const { events, isCut } = store.transcript.read(session.id, cursor, STREAM_PAGE_EVENTS);
      if (isCut && events.length === 0) cursor = store.sessions.require(session.id).lastEventId;
      if (isCut) await stream.writeSSE(toUnstoredFrame("transcript_cut", {}));
      else if (events.length === 0) return;
      for (const event of events) {
        await stream.writeSSE({ id: String(event.id), event: event.type, data: toJson(event) });
        cursor = event.id;
      }
    }
  }

  async function awaitNews(): Promise<void> {
    const quiet = Promise.withResolvers<"quiet">();
    const cancel = clock.after(STREAM_KEEP_ALIVE_MS, () => quiet.resolve("quiet"));
    const outcome = await Promise.race([news.promise, quiet.promise]);
    cancel();
    if (outcome === "quiet") await stream.write(": keep-alive\n\n");
  }

  try {
    await stream.write(": connected\n\n");
    if (lastEventId !== undefined) {
      await catchUp(session.lastEventId);
      await stream.writeSSE(toUnstoredFrame("replay_complete", {}));
    }
    while (!stream.aborted && store.sessions.find(session.id) !== undefined) {
      news = Promise.withResolvers();
      await catchUp(Number.POSITIVE_INFINITY);
      await awaitNews();
    }
    if (!stream.aborted) await tellOfDeletion(store, stream, session.id);
  } finally {
    remove();
  }
}

/** The transcript went with the session, so these last events are not from it. */
async function tellOfDeletion(
  store: Store,
  stream: SSEStreamingApi,
  sessionId: string,
): Promise<void> {
  for (const promptId of store.turns.idsOf(sessionId)) {
    await stream.writeSSE(toUnstoredFrame("turn_cancelled", { reason: DELETED }, promptId));
  }
  await stream.writeSSE(toUnstoredFrame("session_closed", { reason: DELETED }));
}

export function readTranscriptPage(
  store: Store,
  sessionId: string,
  { turns, before }: { turns: number; before?: number | undefined },
): z.infer<typeof TranscriptPageSchema> {
  const { lastEventId } = store.sessions.require(sessionId);
  const { events, ...place } = store.transcript.readTurns(sessionId, turns, before);
  return { events: events.map((event) => JSON.parse(toJson(event))), lastEventId, ...place };
}

function toJson({ id, type, promptId, data }: StoredEvent): string {
  const head = JSON.stringify({ id, v: 1, type, promptId: promptId ?? undefined });
  // `data` is JSON already, and parsing it only to write it again would slow every replay.
  return `${head.slice(0, -1)},"data":${data}}`;
}

function toUnstoredFrame(type: string, data: object, promptId?: string): SSEMessage {
  return { event: type, data: JSON.stringify({ v: 1, type, promptId, data }) };
}
