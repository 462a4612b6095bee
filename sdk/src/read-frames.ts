import { createParser } from "eventsource-parser";
import { type ClientOptions, connect, DEFAULT_TIMEOUT_MS } from "./client.ts";
import { DaemonError, noAnswer } from "./daemon-error.ts";
import { createDeadline } from "./deadline.ts";
import { unwrap } from "./unwrap.ts";

const MAX_FRAME_CHARACTERS = 32 * 1024 * 1024;

/** One connection to a session's stream: the data of each frame, and last, why it ended. */
export async function* readFrames(
  options: ClientOptions,
  sessionId: string,
  lastEventId: number | undefined,
  signal: AbortSignal | undefined,
): AsyncGenerator<string | DaemonError, void> {
  const { fetch: send = fetch, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const deadline = createDeadline(signal);
  const client = connect(options, (request) => send(request, { signal: deadline.signal }));
  const frames: string[] = [];
  const parser = createParser({
    maxBufferSize: MAX_FRAME_CHARACTERS,
    onEvent: ({ data }) => frames.push(data),
  });
  let reader: ReadableStreamDefaultReader<string> | undefined;

  try {
    const header = lastEventId === undefined ? {} : { "Last-Event-ID": String(lastEventId) };
    const body = await deadline.within(timeoutMs, () =>
      unwrap(
        client.GET("/session/{id}/events", {
          params: { path: { id: sessionId }, header },
          headers: { Accept: "text/event-stream" },
          parseAs: "stream",
        }),
      ),
    );
    reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    while (reader !== undefined) {
      const chunk = await deadline.within(timeoutMs, reader.read.bind(reader));
      if (chunk.done) break;
      parser.feed(chunk.value);
      yield* frames.splice(0);
    }
    throw new Error("it ended the stream");
  } catch (error) {
    yield error instanceof DaemonError ? error : noAnswer(options.baseUrl, error);
  } finally {
    reader?.cancel().catch(() => {});
  }
}
