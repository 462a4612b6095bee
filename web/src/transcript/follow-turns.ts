import { streamEvents } from "@homeward/sdk";
import { clientOptions } from "../daemon/client.ts";
import { applyEvent, type Turn } from "./turns.ts";

interface TurnsListener {
  /** First called when the history is whole, and then at most once a frame. */
  onTurns(turns: Turn[]): void;
  onError(error: Error): void;
}

/** Follows a session's transcript, until the returned function is called. */
export function followTurns(sessionId: string, { onTurns, onError }: TurnsListener): () => void {
  let turns: Turn[] = [];
  let lastEventId = 0;
  let hasHistory = false;
  let frame = 0;
  let stream: AbortController | undefined;

  async function read(signal: AbortSignal): Promise<void> {
    for await (const event of streamEvents(clientOptions(), sessionId, { lastEventId, signal })) {
      lastEventId = event.id ?? lastEventId;
      turns = applyEvent(turns, event);
      hasHistory ||= event.type === "replay_complete";
      if (hasHistory) frame ||= requestAnimationFrame(publish);
    }
  }

  function publish(): void {
    frame = 0;
    onTurns(turns);
  }

  // A browser allows six connections to a host, so six tabs with a stream each would stall them all.
  function streamWhileVisible(): void {
    stream?.abort();
    stream = new AbortController();
    if (!document.hidden) read(stream.signal).catch(onError);
  }

  document.addEventListener("visibilitychange", streamWhileVisible);
  streamWhileVisible();
  return () => {
    document.removeEventListener("visibilitychange", streamWhileVisible);
    stream?.abort();
    cancelAnimationFrame(frame);
  };
}
