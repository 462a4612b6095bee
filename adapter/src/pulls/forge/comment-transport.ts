import { type Clock, HOUR_MS } from "@homeward/base";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import type { SendResult } from "../../chat/outbox/part.ts";
import type { FindResult, Transport } from "../../chat/outbox/transport.ts";
import type { Answer, Failure } from "./answer.ts";

/** Our clock may have been set since, and a reply that we overlook is reported as dead. */
const CLOCK_SLACK_MS = HOUR_MS;

/** A forge's comments, at a message's `address`. */
export interface Comments {
  dialect: Dialect;
  post(address: string, body: string): Promise<Answer<{ url?: string }>>;
  /** At least those that we wrote since then, by the forge's clock. */
  readOwn(address: string, sinceMs: number): Promise<Answer<{ body: string; url?: string }[]>>;
  timeAt(ourMs: number): number;
  limitedUntilMs(): number | undefined;
}

/** Posts the public lane's replies. No forge drops a repeat, so an unclear one is looked for. */
export function createCommentTransport(comments: Comments, clock: Clock): Transport {
  function waitFor({ cause, message }: Failure): { reason: string; retryAfterMs?: number } {
    const untilMs = cause === "limited" ? comments.limitedUntilMs() : undefined;
    return { reason: message, retryAfterMs: untilMs && untilMs - clock.now() };
  }

  return {
    dialect: comments.dialect,
    async send({ address, text }): Promise<SendResult> {
      const answer = await comments.post(address, text);
      if (answer.ok) return { outcome: "sent", ...answer.value };
      if (answer.cause === "limited" || answer.neverSent) {
        return { outcome: "deferred", ...waitFor(answer) };
      }
      const isRefusal = answer.status !== undefined && answer.status < 500;
      return { outcome: isRefusal ? "refused" : "unclear", reason: answer.message };
    },
    async findSent({ address, marker, sentAtMs }): Promise<FindResult> {
      const own = await comments.readOwn(address, comments.timeAt(sentAtMs) - CLOCK_SLACK_MS);
      if (!own.ok) return { outcome: "unknown", ...waitFor(own) };
      const sent = own.value.find(({ body }) => body.includes(marker));
      return sent ? { outcome: "found", url: sent.url } : { outcome: "absent" };
    },
  };
}
