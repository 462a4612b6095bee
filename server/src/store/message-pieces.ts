import type { AgentUpdate } from "../agents/agent.ts";
import { MAX_UPDATE_CHARACTERS } from "../limits.ts";

// An agent streams a message in pieces of a word or so, each of which is an event with an id. Joined,
// they take far less room, and their lengths still tell where each id lies in the text.

export interface Joinable {
  /** Of a joined message, its last piece's. */
  id: number;
  promptId: string | null;
  /** `{update}`, as JSON. */
  data: string;
  /** Of a joined message, each piece's length, as JSON. */
  pieces: string | null;
}

export function isPiece(update: AgentUpdate): boolean {
  const { sessionUpdate: kind } = update;
  if (kind !== "agent_message_chunk" && kind !== "agent_thought_chunk") return false;
  return update.content?.type === "text" && typeof update.content.text === "string";
}

/** Only neighbours that differ in nothing but their text are joined, so nothing is lost. */
export function joinPieces<Row extends Joinable>(pieces: readonly Row[]): Row[] {
  const messages: { last: Row; blank: string; texts: string[]; size: number }[] = [];
  for (const piece of pieces) {
    const text = textIn(piece.data);
    const blank = withText(piece.data, "");
    const size = piece.data.length - blank.length;
    const open = messages.at(-1);
    const fits = open?.blank === blank && blank.length + open.size + size <= MAX_UPDATE_CHARACTERS;
    if (fits && open.last.promptId === piece.promptId) {
      open.last = piece;
      open.texts.push(text);
      open.size += size;
    } else {
      messages.push({ last: piece, blank, texts: [text], size });
    }
  }
  return messages.map(({ last, blank, texts }) => ({
    ...last,
    data: withText(blank, texts.join("")),
    pieces: texts.length > 1 ? JSON.stringify(texts.map(({ length }) => length)) : null,
  }));
}

export function firstIdOf({ id, pieces }: Joinable): number {
  return pieces === null ? id : id - JSON.parse(pieces).length + 1;
}

/** The event, less the pieces that a reader who has come to `afterId` has seen. */
export function restAfter<Row extends Joinable>(row: Row, afterId: number): Row {
  const seen = afterId - firstIdOf(row) + 1;
  if (row.pieces === null || seen <= 0) return row;
  const lengths: number[] = JSON.parse(row.pieces);
  const start = lengths.slice(0, seen).reduce((sum, length) => sum + length, 0);
  return { ...row, data: withText(row.data, textIn(row.data).slice(start)) };
}

function textIn(data: string): string {
  return JSON.parse(data).update.content.text;
}

function withText(data: string, text: string): string {
  const { update } = JSON.parse(data);
  return JSON.stringify({ update: { ...update, content: { ...update.content, text } } });
}
