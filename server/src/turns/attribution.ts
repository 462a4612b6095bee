import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AttributionSchema } from "@homeward/openapi";
import type { z } from "zod";
import { CLOCK_SKEW_MS, MAX_TOOL_CALL_CHARACTERS } from "../limits.ts";
import type { Store } from "../store/store.ts";
import type { RecordedCall, ToolCallPiece } from "../store/tool-call-store.ts";
import type { Turn } from "../store/turn.ts";

interface Comment {
  ids: readonly string[];
  texts: readonly string[];
}

/** Fewer letters than this, as in "test" or "fix it", turn up in a tool call by chance. */
const DISTINCTIVE_LETTERS = 16;
/** Agents append signatures and shells mangle what is long, so only the start is compared. */
const COMPARED_LETTERS = 200;

const TEA_BODY = /\btea (?:[^\s;&|]+ ){1,8}?#?\d+ ([^\n;&|<>]+?)(?= -|$|\d?>|[\n;&|<])/g;

/** Given the calls that were running when a comment was made, says whose words it is. */
export function attributeComment(
  comment: Comment,
  calls: readonly RecordedCall[],
): z.infer<typeof AttributionSchema> {
  const isHeldBy = matcherFor(comment);
  const author = calls.find((call) => isHeldBy(call.readText()));
  if (author !== undefined) return { verdict: "agent", sessionId: author.sessionId };
  return { verdict: calls.every((call) => call.ended) ? "nobody" : "pending" };
}

function matcherFor({ ids, texts }: Comment): (callText: string) => boolean {
  const isDistinctive = (text: string): boolean => lettersOf(text).length >= DISTINCTIVE_LETTERS;
  const starts = texts
    .filter(isDistinctive)
    .map((text) => lettersOf(text).slice(0, COMPARED_LETTERS));
  const shortTexts = texts.filter((text) => !isDistinctive(text)).map((text) => text.trim());
  return (callText) => {
    const letters = lettersOf(callText);
    return (
      ids.some((id) => holdsId(callText, id)) ||
      starts.some((start) => letters.includes(start)) ||
      shortTexts.some((text) => holdsArgument(callText, text) || isTeaBody(callText, text))
    );
  };
}

/** A link to an inline comment ends in `discussion_r123`, so only digits may not touch an id. */
function holdsId(callText: string, id: string): boolean {
  return occurs(callText, id, (before, after) => !/\d$/.test(before) && !/^\w/.test(after));
}

/** As a whole value: in quotes, on a line of its own, or as the word after a flag for a body. */
function holdsArgument(callText: string, text: string): boolean {
  return occurs(
    callText.replaceAll("'\\''", "'").replaceAll('\\"', '"'),
    text,
    (before, after) =>
      (/(?:^|["'\n])$/.test(before) && /^(?:["'\n]|$)/.test(after)) ||
      (/(?:body[ =]|-b )$/.test(before) && /^(?:\s|$)/.test(after)),
  );
}

/** `tea` takes a body with no flag, as the words after the pull request's number. */
function isTeaBody(callText: string, text: string): boolean {
  return callText.matchAll(TEA_BODY).some(([, words = ""]) => words.trim() === text);
}

function occurs(
  text: string,
  part: string,
  fits: (before: string, after: string) => boolean,
): boolean {
  if (part === "") return false;
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) {
    const end = at + part.length;
    if (fits(text.slice(Math.max(0, at - 5), at), text.slice(end, end + 1))) return true;
  }
  return false;
}

/** What is left of a text however a shell or JSON quoted it. */
function lettersOf(text: string): string {
  return text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, "");
}

export type ToolCallMoment = Exclude<ToolCallPiece["moment"], "ended">;

/** Keeps when a tool call ran and what it held, so that a comment can later be traced to it. */
export function recordToolCall(
  store: Store,
  turn: Turn,
  update: ToolCallUpdate,
  { moment, at }: { moment: ToolCallMoment; at: number },
): void {
  const ended = update.status === "completed" || update.status === "failed";
  const piece: ToolCallPiece = {
    sessionId: turn.sessionId,
    promptId: turn.id,
    id: clip(update.toolCallId),
    at,
    moment: ended ? "ended" : moment,
    input: textIn(update.rawInput),
    output: textIn([update.rawOutput, update.content]),
  };
  const size = piece.id.length + (piece.input?.length ?? 0) + (piece.output?.length ?? 0);
  store.writeBehind.add(size, () => store.toolCalls.record(piece));
}

/** Every string and number in a value, one to a line. Agents differ in where they put things. */
function textIn(value: unknown): string | undefined {
  const parts: string[] = [];
  JSON.stringify(value, (_key, part: unknown) => {
    if (typeof part === "string" || typeof part === "number") parts.push(String(part));
    return part;
  });
  return parts.length === 0 ? undefined : clip(parts.join("\n"));
}

/** A command starts with what it posts, and its output ends with the link to it. */
function clip(text: string): string {
  if (text.length <= MAX_TOOL_CALL_CHARACTERS) return text;
  const half = MAX_TOOL_CALL_CHARACTERS / 2;
  // Joining copies the two ends. A slice would keep the whole text in memory.
  return [text.slice(0, half), text.slice(-half)].join("\n");
}

/** Whose words a comment is, by the tool calls that were running when it was made. */
export function traceComment(
  store: Store,
  comment: Comment,
  at: number,
): z.infer<typeof AttributionSchema> {
  // What the agents have just done may not be stored yet, and a verdict without it could be wrong.
  const calls = store.writeBehind.commit(() =>
    store.toolCalls.runningBetween(at - CLOCK_SKEW_MS, at + CLOCK_SKEW_MS),
  );
  return attributeComment(comment, calls);
}
