import { isRecord } from "./is-record.ts";
import { type Hold, readHold } from "./read-hold.ts";

const NO_CONNECTION = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "UND_ERR_CONNECT_TIMEOUT",
]);

interface DaemonErrorDetails {
  status?: number | undefined;
  code?: string | undefined;
  retryAfterMs?: number | undefined;
  hold?: Hold | undefined;
  cause?: unknown;
}

/** A refusal, a malformed answer, or no answer at all. Only a refusal has a `status`. */
export class DaemonError extends Error {
  override readonly name = "DaemonError";
  readonly status: number | undefined;
  readonly code: string | undefined;
  readonly retryAfterMs: number | undefined;
  readonly hold: Hold | undefined;

  constructor(
    message: string,
    { status, code, retryAfterMs, hold, cause }: DaemonErrorDetails = {},
  ) {
    super(message, cause === undefined ? {} : { cause });
    this.status = status;
    this.code = code;
    this.retryAfterMs = retryAfterMs;
    this.hold = hold;
  }
}

export function noAnswer(baseUrl: string, cause: unknown): DaemonError {
  // `fetch` says only that it failed; the reason is at the end of its chain of causes.
  const root = causesOf(cause).at(-1);
  const reason = root?.message || root?.code || "the connection failed";
  return new DaemonError(`No answer from the daemon at ${baseUrl}: ${reason}.`, { cause });
}

export function malformedAnswer(fault: string): DaemonError {
  return new DaemonError(`The daemon's answer is malformed: ${fault}.`);
}

export function refusal(response: Response, body: unknown): DaemonError {
  const { status, headers } = response;
  const { error, code, hold } = isRecord(body) ? body : {};
  return new DaemonError(
    typeof error === "string" ? error : `The daemon answered ${status}, and gave no reason.`,
    {
      status,
      code: typeof code === "string" ? code : undefined,
      retryAfterMs: readRetryAfter(headers.get("Retry-After") ?? ""),
      hold: readHold(hold),
    },
  );
}

/** True only when no connection was made, so the request certainly had no effect. */
export function wasNeverSent(error: DaemonError): boolean {
  return causesOf(error).some(({ code }) => code !== undefined && NO_CONNECTION.has(code));
}

function readRetryAfter(header: string): number | undefined {
  return /^\d{1,9}$/.test(header) ? Number(header) * 1000 : undefined;
}

function causesOf(error: unknown): (Error & { code?: string })[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}
