import { classifyFailure } from "./classify-failure.ts";
import type { ClientOptions, Schemas } from "./client.ts";
import { DaemonError, malformedAnswer } from "./daemon-error.ts";
import { isRecord } from "./is-record.ts";
import { readFrames } from "./read-frames.ts";

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 1000;

type SessionEvent = Schemas["SessionEvent"];

export interface StreamOptions {
  /** Begin after this event; 0 replays all that the daemon has. Default: begin from now. */
  lastEventId?: number | undefined;
  /** Ends the stream, with no error. */
  signal?: AbortSignal | undefined;
  /** Told of each lost or failed connection, before the next try. Throw from it to give up. */
  onDisconnect?: ((error: DaemonError) => void) | undefined;
}

/**
 * A session's events, in order. When the connection breaks, or is silent for `timeoutMs`, it resumes
 * after the last event that it gave. It throws a refusal that will not pass, and a malformed event.
 */
export async function* streamEvents(
  options: ClientOptions,
  sessionId: string,
  { lastEventId, signal, onDisconnect }: StreamOptions = {},
): AsyncGenerator<SessionEvent, void> {
  let retryMs = FIRST_RETRY_MS;
  while (!signal?.aborted) {
    for await (const frame of readFrames(options, sessionId, lastEventId, signal)) {
      if (signal?.aborted) return;
      if (frame instanceof DaemonError) {
        if (classifyFailure(frame).outcome !== "unavailable") throw frame;
        onDisconnect?.(frame);
        await pause(Math.max(frame.retryAfterMs ?? 0, retryMs), signal);
        retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
        break;
      }
      const event = readEvent(frame);
      lastEventId = event.id ?? lastEventId;
      retryMs = FIRST_RETRY_MS;
      yield event;
    }
  }
}

function readEvent(text: string): SessionEvent {
  let event: unknown;
  try {
    event = JSON.parse(text);
  } catch {
    throw malformedAnswer("an event is not JSON");
  }
  if (!isRecord(event) || typeof event.type !== "string") {
    throw malformedAnswer("an event has no type");
  }
  return { data: {}, ...event } as SessionEvent;
}

function pause(delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
    const timer = setTimeout(end, delayMs);
    signal?.addEventListener("abort", end);
  });
}
