import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS } from "@homeward/base";
import { prUrl } from "./daemon.fixture.ts";

export const BOUND_AT = "2026-10-01T08:00:00.000Z";

export function sidecarPr(number: number, fields = {}) {
  return { number, url: prUrl(number), createdAt: BOUND_AT, state: "open", ...fields };
}

/** The files of one session of Qwen Code's, stamped by the daemon's virtual clock. */
export function qwenChat({ chats, cwd, clock, agents }, id: string = randomUUID()) {
  const path = (ending: string) => join(chats, id + ending);
  let writes = 0;
  agents.conversations.add(id);

  const chat = {
    id,
    path,
    record(fields: object, atMs = clock.now() - HOUR_MS) {
      const record = { sessionId: id, cwd, ...fields };
      appendFileSync(path(".jsonl"), `${JSON.stringify(record)}\n`);
      utimesSync(path(".jsonl"), new Date(atMs), new Date(atMs));
      return chat;
    },
    type: (text: string, fields = {}, atMs?: number) =>
      chat.record({ type: "user", message: { role: "user", parts: [{ text }] }, ...fields }, atMs),
    madeBy: (sourceType: string) =>
      chat.record({ type: "system", subtype: "session_source", systemPayload: { sourceType } }),
    write(ending: string, text: string) {
      const at = new Date(clock.now() - HOUR_MS + ++writes);
      writeFileSync(path(ending), text);
      utimesSync(path(ending), at, at);
      return chat;
    },
    bind: (...prs: object[]) => chat.write(".pr.json", JSON.stringify({ prs })),
    archive(endings = [".jsonl", ".pr.json"]) {
      mkdirSync(join(chats, "archive"), { recursive: true });
      for (const ending of endings) renameSync(path(ending), join(chats, "archive", id + ending));
    },
    unarchive() {
      for (const ending of [".jsonl", ".pr.json"]) {
        renameSync(join(chats, "archive", id + ending), path(ending));
      }
    },
  };
  return chat;
}
