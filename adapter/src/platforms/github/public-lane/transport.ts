import { type Clock, HOUR_MS } from "@homeward/base";
import { z } from "zod";
import { markdownDialect } from "../../../chat/outbox/dialect.ts";
import type {
  FindResult,
  OutgoingPart,
  SendResult,
  SentQuery,
  Transport,
} from "../../../chat/outbox/transport.ts";
import type { Failure } from "../../../pulls/forge/answer.ts";
import { isOwnReply } from "../../../pulls/forge/forge.ts";
import { readComments } from "../api/comments.ts";
import type { GitHub } from "../forge.ts";
import { readAddress } from "./messages.ts";

const MAX_COMMENT_CHARACTERS = 65_536;

/** Our clock may have been set since, and a reply that we overlook is reported as dead. */
const CLOCK_SLACK_MS = HOUR_MS;

const postedShape = z.object({ html_url: z.string() });

export function createTransport(api: GitHub, clock: Clock): Transport {
  function waitFor({ cause }: Pick<Failure, "cause">): { retryAfterMs?: number } {
    const untilMs = cause === "limited" ? api.http.limits.limitedUntilMs() : undefined;
    return untilMs === undefined ? {} : { retryAfterMs: untilMs - clock.now() };
  }

  async function send({ address, text }: OutgoingPart): Promise<SendResult> {
    const { repository, number } = readAddress(address);
    const path = `/repos/${repository}/issues/${number}/comments`;
    const reply = await api.http.rest(path, { method: "POST", body: { body: text } });
    if (reply.ok) {
      const url = postedShape.safeParse(reply.value.body).data?.html_url;
      if (url !== undefined) return { outcome: "sent", url };
      return { outcome: "unclear", reason: "GitHub's answer does not name a new comment." };
    }
    const reason = reply.message;
    if (reply.cause === "limited" || reply.neverSent) {
      return { outcome: "deferred", reason, ...waitFor(reply) };
    }
    const isRefusal = reply.status !== undefined && reply.status < 500;
    return { outcome: isRefusal ? "refused" : "unclear", reason };
  }

  async function findSent({ address, marker, sentAtMs }: SentQuery): Promise<FindResult> {
    const viewer = await api.signIn();
    if (!viewer.ok) return { outcome: "unknown", reason: viewer.message, ...waitFor(viewer) };
    const { subjectId } = readAddress(address);
    const comments = await readComments(api.http, subjectId, api.timeAt(sentAtMs) - CLOCK_SLACK_MS);
    if (!comments.ok) return { outcome: "unknown", reason: comments.message, ...waitFor(comments) };
    const ours = comments.value.filter((comment) => isOwnReply(comment, viewer.value));
    const sent = ours.find(({ body }) => body.includes(marker));
    return sent ? { outcome: "found", url: sent.url } : { outcome: "absent" };
  }

  return { dialect: markdownDialect(MAX_COMMENT_CHARACTERS), send, findSent };
}
