import { parseJson } from "@homeward/base";
import { z } from "zod";
import type { Files } from "../../machine/files.ts";

/** Qwen Code says who made a session, and holds its first prompt, within the first few records. */
const HEAD_RECORDS = 10;

const recordSchema = z.object({
  type: z.string(),
  subtype: z.string().optional(),
  cwd: z.string(),
  message: z
    .object({ parts: z.array(z.object({ text: z.string().optional() })) })
    .optional()
    .catch(undefined),
  systemPayload: z
    .object({ sourceType: z.string().optional(), rawCommand: z.string().optional() })
    .optional()
    .catch(undefined),
});

type TranscriptRecord = z.infer<typeof recordSchema>;

interface TranscriptHead {
  cwd: string;
  sourceType: string;
  firstPrompt: string;
}

export async function readTranscriptHead(files: Files, path: string): Promise<TranscriptHead> {
  const head: TranscriptRecord[] = [];
  for await (const record of readRecords(files, path)) {
    if (head.push(record) === HEAD_RECORDS) break;
  }
  if (head[0] === undefined) throw new Error("its transcript has no readable record");
  const source = head.find(({ subtype }) => subtype === "session_source");
  return {
    cwd: head[0].cwd,
    sourceType: source?.systemPayload?.sourceType ?? "default",
    firstPrompt: head.map(typedText).find(Boolean) ?? "",
  };
}

/** What the user typed, and nothing that the model or a tool wrote. */
export async function* readTypedTexts(files: Files, path: string): AsyncIterable<string> {
  for await (const record of readRecords(files, path)) {
    const text = typedText(record);
    if (text !== undefined) yield text;
  }
}

/**
 * The terminal program expands a skill before it records the prompt, and keeps the command apart.
 */
function typedText({
  type,
  subtype,
  message,
  systemPayload,
}: TranscriptRecord): string | undefined {
  if (type === "system" && subtype === "slash_command") return systemPayload?.rawCommand;
  if (type !== "user" || subtype !== undefined) return undefined;
  return message?.parts.find((part) => part.text !== undefined)?.text;
}

async function* readRecords(files: Files, path: string): AsyncIterable<TranscriptRecord> {
  for await (const line of files.readLines(path)) {
    // The file is appended to while we read it, so a line can be incomplete.
    const record = recordSchema.safeParse(parseJson(line.trim())).data;
    if (record !== undefined) yield record;
  }
}
