import { type Schemas, streamEvents } from "@homeward/sdk";
import { z } from "zod";
import { oneLine } from "../../channels/untrusted-text.ts";
import {
  ask,
  type DaemonAnswer,
  type Daemons,
  type SessionAddress,
} from "../../delivery/daemons.ts";
import type { AskedPermission } from "../state/permission-store.ts";
import type { Watch } from "../state/watch-store.ts";

const MAX_TITLE_LENGTH = 1000;
const TURN_ENDS = new Set(["turn_complete", "turn_error", "turn_cancelled"]);

// A request that is odd in any other way can still be denied, so only its id is required.
const permissionRequest = z.object({
  requestId: z.string(),
  details: z.string().catch(""),
  toolCall: z.object({ title: z.string() }).catch({ title: "" }),
  options: z
    .array(
      z.object({
        optionId: z.string(),
        name: z.string().catch(""),
        kind: z.enum(["allow_once", "allow_always", "reject_once", "reject_always"]),
      }),
    )
    .catch([]),
});
const sessionUpdate = z.object({
  update: z.object({
    sessionUpdate: z.string(),
    content: z.object({ text: z.string() }).optional().catch(undefined),
  }),
});

/** What a session has done since we last looked. */
export interface News {
  watch: Watch;
  /** Asked since then, and still waiting. */
  asked: AskedPermission[];
  resolvedRequests: string[];
  endedTurns: string[];
  /** What the agent wrote, in order. A tool call, which has no `text`, ends a segment. */
  writing: { promptId: string; text?: string }[];
}

/** Reads up to the present and hangs up, so that no stream keeps a session live. */
export function readNews(
  daemons: Daemons,
  session: SessionAddress,
  watch: Watch,
): Promise<DaemonAnswer<News>> {
  return ask(async () => {
    const news = noNews(watch);
    const events = streamEvents(daemons.optionsFor(session), session.sessionId, {
      lastEventId: watch.lastEventId,
      onDisconnect(error: Error): void {
        throw error;
      },
    });
    for await (const event of events) {
      if (event.type === "replay_complete") break;
      note(news, event);
    }
    return news;
  });
}

export function noNews(watch: Watch): News {
  return { watch: { ...watch }, asked: [], resolvedRequests: [], endedTurns: [], writing: [] };
}

function note(news: News, { id, type, promptId, data }: Schemas["SessionEvent"]): void {
  news.watch.lastEventId = id ?? news.watch.lastEventId;
  if (type === "permission_request") noteRequest(news, promptId, data);
  if (type === "permission_resolved") {
    news.resolvedRequests.push(String(data.requestId));
    news.asked = news.asked.filter((request) => request.requestId !== data.requestId);
  }
  if (promptId === undefined) return;
  if (type === "session_update") noteUpdate(news, promptId, data);
  if (type === "turn_started") news.watch.runningTurn = promptId;
  if (TURN_ENDS.has(type)) {
    news.endedTurns.push(promptId);
    news.asked = news.asked.filter((request) => request.promptId !== promptId);
    news.writing = news.writing.filter((piece) => piece.promptId !== promptId);
    if (news.watch.runningTurn === promptId) news.watch.runningTurn = undefined;
  }
}

function noteRequest(news: News, promptId: string | undefined, data: unknown): void {
  const request = permissionRequest.safeParse(data).data;
  if (request === undefined) return;
  const title = oneLine(request.toolCall.title, MAX_TITLE_LENGTH) || "(the agent gave no title)";
  const { requestId, details, options } = request;
  news.asked.push({ requestId, promptId, title, details, options });
}

function noteUpdate(news: News, promptId: string, data: unknown): void {
  const update = sessionUpdate.safeParse(data).data?.update;
  if (update?.sessionUpdate === "tool_call") news.writing.push({ promptId });
  if (update?.sessionUpdate === "agent_message_chunk" && update.content) {
    news.writing.push({ promptId, text: update.content.text });
  }
}
