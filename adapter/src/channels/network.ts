import { describeError, readUpTo } from "@homeward/base";

const MAX_ANSWER_MIB = 32;
const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
/** "No route" and "timed out" can also end a connection that has carried a request. */
const CALLS_BEFORE_SENDING = ["connect", "getaddrinfo"];
const BAD_CERTIFICATE =
  /^(ERR_TLS_)?CERT_|SELF_SIGNED|^UNABLE_TO_(GET|VERIFY|DECRYPT|DECODE)|^ERROR_IN_CERT|^INVALID_(CA|PURPOSE)$|^PATH_LENGTH/;
const NO_HANDSHAKE =
  /^ERR_SSL_.*(HANDSHAKE|VERSION|PROTOCOL|RENEGOTIATION_DISABLED|UNRECOGNIZED_NAME)/;
/** These have no code of their own. */
const NO_TUNNEL = /before secure TLS connection was established|when HTTP Tunneling/;
const CERTIFICATE_ADVICE =
  "If your company signs it, add its authority to the system's certificates or to NODE_EXTRA_CA_CERTS.";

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

async function readWithinLimit(response: Response): Promise<Uint8Array> {
  const bytes = await readUpTo(MAX_ANSWER_MIB * 1024 * 1024, response.body);
  if (!bytes) throw new AnswerTooLarge(`its answer is over the limit of ${MAX_ANSWER_MIB} MiB`);
  return bytes;
}

interface NetworkFault {
  reason: string;
  /** The request provably never left, and so had no effect. */
  neverSent: boolean;
}

/** `fetch` says only that it failed. What happened is at the end of its chain of causes. */
export function readNetworkFault(error: unknown): NetworkFault {
  // One for each of the host's addresses.
  if (error instanceof AggregateError && error.errors.length > 0) {
    const faults = error.errors.map(readNetworkFault);
    const reason = [...new Set(faults.map((fault) => fault.reason))].join(", ");
    return { reason, neverSent: faults.every((fault) => fault.neverSent) };
  }
  const fields = (error ?? {}) as { code?: unknown; syscall?: string; cause?: unknown };
  const [code, message] = [String(fields.code), describeError(error)];
  if (BAD_CERTIFICATE.test(code)) {
    return {
      reason: `its certificate is refused (${code}). ${CERTIFICATE_ADVICE}`,
      neverSent: true,
    };
  }
  const wasConnecting = CALLS_BEFORE_SENDING.includes(fields.syscall ?? "");
  if (wasConnecting || NO_CONNECTION.test(code) || NO_HANDSHAKE.test(code)) {
    return { reason: code, neverSent: true };
  }
  if (fields.cause) return readNetworkFault(fields.cause);
  return { reason: message, neverSent: NO_TUNNEL.test(message) };
}
