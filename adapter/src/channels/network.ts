import { describeError } from "@homeward/base";
import { getStreamAsBuffer, MaxBufferError } from "get-stream";

const MAX_ANSWER_MIB = 32;
const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

export class AnswerTooLarge extends Error {}

/**
 * The `fetch` that channels get. Every request ends when `stop` is signalled, its body included. One
 * that had not begun by then fails as a refused connection does, because it is as certain to have had
 * no effect. An answer is read whole only up to a limit; as a stream it may have any size.
 */
export function guardFetch(send: typeof fetch, stop: AbortSignal): typeof fetch {
  return async (input, init) => {
    if (stop.aborted) {
      throw Object.assign(new Error("Homeward is stopping"), { code: "ECONNREFUSED" });
    }
    const own = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    own?.throwIfAborted();
    const signal = AbortSignal.any(own ? [stop, own] : [stop]);
    const response = await send(input, { ...init, signal });
    const bytes = (): Promise<Uint8Array> => readWithinLimit(response);
    const text = async (): Promise<string> => new TextDecoder().decode(await bytes());
    const json = async (): Promise<unknown> => JSON.parse(await text());
    const arrayBuffer = async (): Promise<ArrayBuffer> => new Uint8Array(await bytes()).buffer;
    return Object.assign(response, { bytes, text, json, arrayBuffer });
  };
}

async function readWithinLimit({ body }: Response): Promise<Uint8Array> {
  if (body === null) return new Uint8Array();
  try {
    return await getStreamAsBuffer(body, { maxBuffer: MAX_ANSWER_MIB * 1024 * 1024 });
  } catch (error) {
    if (!(error instanceof MaxBufferError)) throw error;
    throw new AnswerTooLarge(`its answer is over the limit of ${MAX_ANSWER_MIB} MiB`);
  }
}

interface NetworkFault {
  reason: string;
  /** No connection was made, so the request certainly had no effect. */
  neverSent: boolean;
}

/** `fetch` says only that it failed. What happened is at the end of its chain of causes. */
export function readNetworkFault(error: unknown): NetworkFault {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (typeof code === "string" && NO_CONNECTION.test(code))
    return { reason: code, neverSent: true };
  return cause ? readNetworkFault(cause) : { reason: describeError(error), neverSent: false };
}
