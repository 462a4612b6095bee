import { isoTime } from "@homeward/base";
import { type Evidence, nameOf, promptName, sessionName } from "./model/evidence.ts";
import { type Call, fieldOf, type Journal } from "./play/journal.ts";

type Story = Journal & Partial<Pick<Evidence, "prompts" | "events">>;

/** A call that went as usual and changed nothing is left out. */
function isWorthTelling({ route, fault, heard, exchange }: Call): boolean {
  if (fault !== undefined || heard === undefined || exchange?.wait !== undefined) return true;
  if (route === "snapshot") return fieldOf(heard, "partial") !== false;
  if (route === "turn") return ["failed", "cancelled"].includes(String(fieldOf(heard, "state")));
  return (
    ["prompt", "settle", "post", "create"].includes(route) ||
    (route !== "other" && heard.status >= 400)
  );
}

function describeRequest(story: Story, call: Call): string {
  const { route, sessionId, exchange, method, path, daemon } = call;
  if (daemon === undefined)
    return `GitHub ${exchange?.operation ?? `${method} ${path.split("?")[0]}`}`;
  if (sessionId === undefined) return `${route === "other" ? path : route} at daemon ${daemon}`;
  const prompt = story.prompts?.find(({ sends }) => sends.includes(call));
  return `${route}${prompt ? ` (${promptName(prompt)})` : ""} to ${sessionName(story, sessionId)}`;
}

function describeAnswer({ served, heard, fault, exchange }: Call): string {
  const answer = served ?? heard;
  const detail = ["code", "outcome", "state"].map((name) => fieldOf(answer, name)).find(Boolean);
  const notes = [
    answer?.status ?? "not served",
    detail,
    fieldOf(heard, "partial") === true && "partial",
    exchange?.wait && `wait until ${clockTime(exchange.wait.untilMs)}`,
    fault && `[${fault}]`,
  ];
  return notes.filter(Boolean).join(" ");
}

function clockTime(timeMs: number): string {
  return isoTime(timeMs).slice(11, 19);
}

/** The scenario as it played, for a person to read. */
export function timelineOf(story: Story): string[] {
  const calls = story.calls.filter(isWorthTelling).map((call) => ({
    atMs: call.sentAtMs - 0.5,
    text: `  ${describeRequest(story, call)}: ${describeAnswer(call)}`,
  }));
  const entries = [...story.lines, ...calls].sort((a, b) => a.atMs - b.atMs);
  const setUp = Object.entries(story.setUp).map(([key, value]) => `${key} ${value}`);
  return [
    `Set-up: ${setUp.join(", ")}`,
    ...entries.map(({ atMs, text }) => `${clockTime(atMs)}  ${text}`),
    ...(story.events ?? []).map(
      (event) => `At the end, ${nameOf(event)} is ${event.state} (${event.reason})`,
    ),
  ];
}
