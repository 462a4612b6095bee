import { type Clock, HOUR_MS } from "@homeward/base";
import { z } from "zod";
import { markdownDialect } from "../../core/markdown-dialect.ts";
import type {
  FindResult,
  OutgoingPart,
  SendResult,
  SentQuery,
  Transport,
} from "../../core/transport.ts";
import type { Failure } from "../api/answer.ts";
import { readComments } from "../api/comments.ts";
import type { GitHubClient } from "../api/github-api.ts";
import { readAddress } from "./address.ts";
import { isOwnReply } from "./own-reply.ts";

const MAX_COMMENT_CHARACTERS = 65_536;

/** Our clock and GitHub's may differ, and a reply that we overlook is reported as dead. */
const CLOCK_SLACK_MS = HOUR_MS;

const postedShape = z.object({ html_url: z.string() });

export function createTransport(api: GitHubClient, clock: Clock): Transport {
  function waitFor({ cause }: Pick<Failure, "cause">): { retryAfterMs?: number } {
    const untilMs = cause === "limited" ? api.limitedUntilMs() : undefined;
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
    const viewer = await api.viewer();
    if (!viewer.ok) return { outcome: "unknown", reason: viewer.message, ...waitFor(viewer) };
    const { subjectId } = readAddress(address);
    const comments = await readComments(api.http, subjectId, sentAtMs - CLOCK_SLACK_MS);
    if (!comments.ok) return { outcome: "unknown", reason: comments.message, ...waitFor(comments) };
    const ours = comments.value.filter((comment) => isOwnReply(comment, viewer.value));
    const sent = ours.find(({ body }) => body.includes(marker));
    return sent ? { outcome: "found", url: sent.url } : { outcome: "absent" };
  }

  return { dialect: markdownDialect(MAX_COMMENT_CHARACTERS), send, findSent };
}
