import type { Dialect } from "../outbox/dialect.ts";
import { fits, mayBecomeSilent, render } from "../outbox/render.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { StoredMessage } from "../turns/message-store.ts";
import { turnKey } from "../turns/run-turns.ts";
import type { News } from "./read-news.ts";

/** A reply as far as it has been written. Each one replaces the last with the same `id`. */
export interface Preview {
  id: string;
  address: string;
  /** All of it so far: labelled, and within the dialect's limit. */
  text: string;
}

/** What the agent has written since its turn began, or since its last tool call. */
export interface Segment {
  promptId: string;
  number: number;
  body: string;
}

/** Adds the news to the running turn's segment. One that outgrows a message is previewed no more. */
export function extendSegment(
  dialect: Dialect,
  { message, label, promptId }: StoredMessage & { promptId: string },
  before: Segment | undefined,
  writing: News["writing"],
): { segment: Segment; previews: Preview[] } {
  let segment = before?.promptId === promptId ? before : { promptId, number: 1, body: "" };
  const grown = new Map<number, string>();
  for (const { text } of writing.filter((piece) => piece.promptId === promptId)) {
    if (text === undefined) {
      segment = { promptId, number: segment.number + 1, body: "" };
    } else if (segment.body.length <= dialect.limit.size) {
      segment = { ...segment, body: segment.body + text };
      grown.set(segment.number, segment.body);
    }
  }
  const previews = [...grown].flatMap(([number, body]) => {
    const draft = { body, label, kind: "markdown" } as const;
    if (mayBecomeSilent(dialect, body) || !fits(dialect, draft)) return [];
    const text = render(dialect, draft, "markup");
    return [{ id: `${promptId}.${number}`, address: message.address, text }];
  });
  return { segment, previews };
}

/** The card shows the newest segment. A turn that begins with a tool call gets one too, for its Stop. */
export function streamIntoCard(
  { conversations, dialect }: ChatState,
  { message, thread, label, stage }: StoredMessage,
  { promptId, number, body }: Segment,
): void {
  const isWriting = !mayBecomeSilent(dialect, body);
  if (stage.state !== "running" || (!isWriting && number === 1)) return;
  const key = turnKey(stage.session.sessionId, promptId);
  conversations.outbox.stream(
    { key, label, address: message.address, kind: "markdown", text: isWriting ? body : "Working…" },
    { senderId: message.sender.id, room: message.thread, thread, promptId },
  );
}
