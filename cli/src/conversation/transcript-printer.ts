import { counted } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { z } from "zod";
import { print, write } from "../terminal/print.ts";
import { printableLine } from "../terminal/printable.ts";
import { clockTime } from "../terminal/words.ts";

type SessionEvent = Schemas["SessionEvent"];

const MAX_TITLE_LENGTH = 160;

const updateSchema = z.discriminatedUnion("sessionUpdate", [
  z.object({
    sessionUpdate: z.literal("agent_message_chunk"),
    content: z.object({ text: z.string() }),
  }),
  z.object({
    sessionUpdate: z.enum(["tool_call", "tool_call_update"]),
    toolCallId: z.string(),
    title: z.string().nullish(),
    status: z.string().nullish(),
  }),
]);
type Update = z.infer<typeof updateSchema>;

export interface TranscriptPrinter {
  show(event: SessionEvent): void;
  /** A line of our own, which never joins the agent's unfinished one. */
  note(text: string, style?: Parameters<typeof print>[1]): void;
  /** The prompt is on the screen already, as the user typed it. */
  skipPrompt(text: string): void;
}

/** A relayed prompt's first line says what happened, and where. */
function describeRelayed(text: string): string {
  const [first = "", ...rest] = text.trim().split("\n");
  const more = rest.length > 0 ? ` (${counted(rest.length, "more line")})` : "";
  return `Delivered by Homeward: ${printableLine(first).slice(0, MAX_TITLE_LENGTH)}${more}`;
}

/** `full`: a relayed prompt is shown whole. */
export function createTranscriptPrinter(options: { full?: true } = {}): TranscriptPrinter {
  const tools = new Map<string, { title: string; isShown: boolean }>();
  const typedHere = new Set<string>();
  let isMidLine = false;

  function note(text: string, style: Parameters<typeof print>[1] = "dim"): void {
    endLine();
    print(text, style);
  }

  function endLine(): void {
    if (isMidLine) print();
    isMidLine = false;
  }

  function showUpdate(update: Update): void {
    if (update.sessionUpdate === "agent_message_chunk") {
      const { text } = update.content;
      write(text);
      if (text !== "") isMidLine = !text.endsWith("\n");
      return;
    }
    const tool = tools.get(update.toolCallId) ?? { title: "A tool", isShown: false };
    tools.set(update.toolCallId, tool);
    if (update.title) tool.title = printableLine(update.title).slice(0, MAX_TITLE_LENGTH);
    // While a call is pending its title is often just the tool's name.
    if (!update.status || update.status === "pending") return;
    if (update.status === "failed") note(`✗ ${tool.title}`, "red");
    else if (!tool.isShown) note(`• ${tool.title}`, "cyan");
    tool.isShown = true;
  }

  function showPrompt(text: string, isRelayed: boolean): void {
    if (!isRelayed && typedHere.delete(text)) return;
    note("");
    if (!isRelayed) note(text.replace(/^/gm, "> "), "bold");
    else if (!options.full) note(describeRelayed(text), "magenta");
    else {
      note("Delivered by Homeward:", "magenta");
      note(text.replace(/^/gm, "│ "));
    }
  }

  function show({ type, data }: SessionEvent): void {
    const update = type === "session_update" ? updateSchema.safeParse(data.update).data : undefined;
    if (update !== undefined) showUpdate(update);
    if (type === "permission_request") {
      // Qwen Code describes a call only here, and by the tool's bare name everywhere else.
      const { toolCallId = "", title } = (data as Schemas["PermissionRequest"]).toolCall;
      showUpdate({ sessionUpdate: "tool_call_update", toolCallId, title });
    }
    if (type === "turn_admitted" && data.background) note(printableLine(String(data.text)));
    else if (type === "turn_admitted") showPrompt(String(data.text), data.relayed === true);
    if (type === "turn_started" && Number(data.attempt) > 1) {
      note("This turn was cut short, so it begins again.");
    }
    if (type === "turn_error") {
      const retry =
        typeof data.retryAt === "string" ? ` Try again after ${clockTime(data.retryAt)}.` : "";
      note(`The turn failed: ${data.message}${retry}`, "red");
    }
    if (type === "turn_cancelled") note(String(data.reason), "yellow");
    if (type !== "turn_complete") return;
    endLine();
    if (data.stopReason !== "end_turn")
      note(`The agent stopped early (${data.stopReason}).`, "yellow");
  }

  return { show, note, skipPrompt: (text) => void typedHere.add(text) };
}
