import { classifyFailure, DaemonError, type Schemas, streamEvents, unwrap } from "@homeward/sdk";
import { type ReadonlySignal, signal } from "@preact/signals";
import { client, clientOptions } from "../daemon/client.ts";
import { addEarlier, applyEvent, type Turn } from "./turns.ts";

const TURNS_AT_ONCE = 50;
const RETRY_MS = 1000;

export interface History extends Pick<Schemas["TranscriptPage"], "isCut"> {
  turns: Turn[];
  /** Where the daemon has earlier ones. */
  earlier: number | undefined;
}

export interface FollowedTurns {
  /** It changes at most once a frame. */
  history: ReadonlySignal<History | undefined>;
  error: ReadonlySignal<Error | undefined>;
  /** Reads the latest turns and follows them, until the returned function is called. */
  start(): () => void;
  loadEarlier(): Promise<void>;
}

export function followTurns(sessionId: string): FollowedTurns {
  const shown = signal<History>();
  const error = signal<Error>();
  let history: History = { turns: [], earlier: undefined, isCut: false };
  let lastEventId: number | undefined;
  let isFrameDue = false;
  let connection = new AbortController();

  function readPage(query: { before?: number }): Promise<Schemas["TranscriptPage"]> {
    const params = { path: { id: sessionId }, query: { turns: TURNS_AT_ONCE, ...query } };
    return unwrap(client().GET("/session/{id}/transcript", { params }));
  }

  function addPage({ events, earlier, isCut }: Schemas["TranscriptPage"]): void {
    history = { turns: addEarlier(history.turns, events), earlier, isCut };
    publish();
  }

  async function loadEarlier(): Promise<void> {
    const before = history.earlier;
    if (before === undefined) return;
    const page = await readPage({ before });
    if (history.earlier === before) addPage(page);
  }

  async function follow(signal: AbortSignal): Promise<void> {
    while (lastEventId === undefined) {
      const page = await readPage({}).catch(waitIfPassing);
      if (signal.aborted) return;
      if (page !== undefined) addPage(page);
      lastEventId = page?.lastEventId;
    }
    for await (const event of streamEvents(clientOptions(), sessionId, { lastEventId, signal })) {
      lastEventId = event.id ?? lastEventId;
      // Otherwise what we have would seem to lead straight to what comes next.
      if (event.type === "transcript_cut") history = { turns: [], earlier: undefined, isCut: true };
      history = { ...history, turns: applyEvent(history.turns, event) };
      if (!isFrameDue) requestAnimationFrame(publish);
      isFrameDue = true;
    }
  }

  function publish(): void {
    isFrameDue = false;
    shown.value = history;
  }

  // A browser allows six connections to a host, so six tabs with a stream each would stall them all.
  function followWhileVisible(): void {
    connection.abort();
    connection = new AbortController();
    if (document.hidden) return;
    error.value = undefined;
    follow(connection.signal).catch((cause: Error) => {
      error.value = cause;
    });
  }

  function start(): () => void {
    document.addEventListener("visibilitychange", followWhileVisible);
    followWhileVisible();
    return () => {
      document.removeEventListener("visibilitychange", followWhileVisible);
      connection.abort();
    };
  }

  return { history: shown, error, start, loadEarlier };
}

async function waitIfPassing(error: unknown): Promise<undefined> {
  if (!(error instanceof DaemonError) || classifyFailure(error).outcome !== "unavailable")
    throw error;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
