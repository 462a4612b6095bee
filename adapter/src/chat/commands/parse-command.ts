import type { Decision } from "../permissions/permissions.ts";

export type Command =
  | { name: "help" }
  | { name: "clear" }
  | { name: "sessions"; all: boolean }
  | { name: "new" | "use" | "close"; task: string }
  | { name: "follow"; pr: string; task: string }
  | { name: "decide"; decision: Decision; requestId: string | undefined }
  | { name: "misused"; usage: string };

const SESSION_USAGE = "/session new|use|close NAME, or /session follow PR NAME";

/**
 * Undefined for text that is meant for the agent, whose own commands, such as `/review`, also start
 * with a slash. Case is ignored, because phones capitalise.
 */
export function parseCommand(typed: string): Command | undefined {
  const [first = "", ...words] = typed.trim().split(/\s+/);
  // Telegram allows no hyphen in a command, so its menus and links spell it with an underscore.
  const word = first.toLowerCase().replace("_", "-");
  switch (word) {
    case "/help":
    case "/start":
      return { name: "help" };
    case "/clear":
      return words.length === 0 ? { name: "clear" } : misused("/clear, with nothing after it");
    case "/sessions":
      return parseSessions(words.join(" ").toLowerCase());
    case "/session":
      return parseSession(words);
    case "/approve":
    case "/approve-always":
    case "/deny":
      if (words.length > 1) return misused(`${word} REQUEST`);
      return { name: "decide", decision: word.slice(1) as Decision, requestId: words[0] };
    default:
      return undefined;
  }
}

function parseSessions(rest: string): Command {
  if (rest !== "" && rest !== "all") return misused("/sessions, or /sessions all");
  return { name: "sessions", all: rest === "all" };
}

function parseSession([verb = "", first, second, ...extra]: string[]): Command {
  const name = verb.toLowerCase();
  if (first === undefined || extra.length > 0) return misused(SESSION_USAGE);
  if (name === "follow" && second !== undefined) return { name, pr: first, task: second };
  const takesOnlyAName = name === "new" || name === "use" || name === "close";
  return takesOnlyAName && second === undefined ? { name, task: first } : misused(SESSION_USAGE);
}

function misused(usage: string): Command {
  return { name: "misused", usage };
}
