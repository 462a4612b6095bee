import type { Heard } from "../driver/agent-stand-in.ts";
import { type Exchange, excerpt } from "./exchange.ts";
import type { Target } from "./target.ts";

const KEPT_OF_A_PROMPT = 200;
const SHOWN_ENTRIES = 24;
const SHOWN_EARLIER_NOTES = 8;

/** What happened beside HTTP: to the daemon's process, at its agent, or in the suite's own plan. */
interface Note {
  about: "daemon" | "agent" | "suite";
  text: string;
}

export type Entry = Exchange | Note;

/** All that happened in a case, in order. */
export interface Transcript {
  entries(): Entry[];
  add(entry: Entry): void;
  close(): void;
}

export function isExchange(entry: Entry): entry is Exchange {
  return "request" in entry;
}

export function beginTranscript({ daemon, secrets }: Target): Transcript {
  const kept: Entry[] = [];
  const hear = daemon?.followAgent();

  function entries(): Entry[] {
    for (const heard of hear?.() ?? []) {
      kept.push({ about: "agent", text: describeHeard(heard, secrets) });
    }
    return kept;
  }

  const add = (entry: Entry): void => void entries().push(entry);
  const stopListening = daemon?.onNote((text) => add({ about: "daemon", text }));
  return { entries, add, close: () => stopListening?.() };
}

/** The end of a transcript with no repeats of a poll, after what was done to the daemon before it. */
export function lastEntries(entries: Entry[]): Entry[] {
  const distinct = entries.filter(
    (entry, index) =>
      !isExchange(entry) ||
      !entry.request.startsWith("GET") ||
      JSON.stringify(entry) !== JSON.stringify(entries[index - 1]),
  );
  const earlier = distinct.slice(0, -SHOWN_ENTRIES);
  if (earlier.length === 0) return distinct;
  const notes = earlier.filter((entry) => !isExchange(entry) && entry.about === "daemon");
  const shown = notes.slice(-SHOWN_EARLIER_NOTES);
  const text = `${earlier.length - shown.length} entries are left out`;
  return [...shown, { about: "suite", text }, ...distinct.slice(-SHOWN_ENTRIES)];
}

function describeHeard(heard: Heard, secrets: string[]): string {
  switch (heard.kind) {
    case "prompt":
      return `got the prompt ${JSON.stringify(excerpt(heard.text, secrets, KEPT_OF_A_PROMPT))}`;
    case "start":
      return "started";
    case "new":
      return `got session/new, and began the conversation ${heard.sessionId}`;
    case "load":
    case "resume":
    case "cancel":
      return `got session/${heard.kind} for ${excerpt(heard.sessionId, secrets)}`;
    case "mode":
      return `got the mode ${excerpt(heard.modeId, secrets)}`;
    case "permission":
      return `got the permission answer ${excerpt(heard.optionId ?? "cancelled", secrets)}`;
  }
}
