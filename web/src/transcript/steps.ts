import { recordOf, recordsOf, stringOf } from "./fields.ts";
import {
  mergeToolCall,
  type Picture,
  readPicture,
  type StepStatus,
  statusOf,
} from "./tool-call.ts";

type Fields = Record<string, unknown>;

/** One thing that happened in a turn. */
export type Step =
  | { kind: "message" | "thought"; text: string }
  | ToolStep
  | { kind: "picture"; picture: Picture }
  | { kind: "plan"; entries: { text: string; status: StepStatus }[] }
  | { kind: "restart" };

export interface ToolStep {
  kind: "tool";
  fields: Fields;
  /** Its turn, or that attempt at it, has ended. */
  isOver?: true;
  permission?: { request: Fields; answer?: "allowed" | "denied" | "withdrawn" };
}

/** Applies an ACP session update. Kinds that have nothing to show change nothing. */
export function applyUpdate(steps: Step[], update: Fields): Step[] {
  const content = recordOf(update.content);
  const text = stringOf(content.text);
  switch (update.sessionUpdate) {
    case "agent_message_chunk":
      return content.type === "image"
        ? [...steps, { kind: "picture", picture: readPicture(content) }]
        : appendText(steps, "message", text);
    case "agent_thought_chunk":
      return appendText(steps, "thought", text);
    case "tool_call":
    case "tool_call_update":
      return updateToolCall(steps, update);
    case "plan":
      return [...steps.filter(({ kind }) => kind !== "plan"), readPlan(update)];
    default:
      return steps;
  }
}

/** Some agents name the command in the request alone, and never in an update. */
export function askPermission(steps: Step[], request: Fields): Step[] {
  return updateToolCall(steps, recordOf(request.toolCall), { permission: { request } });
}

export function answerPermission(steps: Step[], { requestId, outcome }: Fields): Step[] {
  return steps.map((step) => {
    if (step.kind !== "tool" || step.permission === undefined) return step;
    const { request } = step.permission;
    if (request.requestId !== requestId) return step;
    const { optionId } = recordOf(outcome);
    const chosen = recordsOf(request.options).find((option) => option.optionId === optionId);
    const verdict = stringOf(chosen?.kind).startsWith("allow") ? "allowed" : "denied";
    return { ...step, permission: { request, answer: chosen ? verdict : "withdrawn" } };
  });
}

/** An agent that is cancelled, or dies, does not report the end of what it was doing. */
export function endSteps(steps: Step[]): Step[] {
  return steps.map((step) => {
    if (step.kind === "tool") return { ...step, isOver: true };
    if (step.kind !== "plan") return step;
    const entries = step.entries.map((entry) =>
      entry.status === "in_progress" ? { ...entry, status: "unfinished" as const } : entry,
    );
    return { ...step, entries };
  });
}

export function statusOfCall({ fields, isOver }: ToolStep): StepStatus {
  const status = statusOf(fields.status);
  return isOver && (status === "pending" || status === "in_progress") ? "unfinished" : status;
}

function appendText(steps: Step[], kind: "message" | "thought", text: string): Step[] {
  const last = steps.at(-1);
  if (last?.kind === kind) return steps.with(-1, { kind, text: last.text + text });
  return text === "" ? steps : [...steps, { kind, text }];
}

function updateToolCall(
  steps: Step[],
  update: Fields,
  more?: Pick<ToolStep, "permission">,
): Step[] {
  const index = steps.findLastIndex(
    (step) =>
      step.kind === "restart" ||
      (step.kind === "tool" && step.fields.toolCallId === update.toolCallId),
  );
  const known = steps[index];
  if (known?.kind !== "tool")
    return [...steps, { kind: "tool", fields: mergeToolCall({}, update), ...more }];
  return steps.with(index, { ...known, fields: mergeToolCall(known.fields, update), ...more });
}

function readPlan(update: Fields): Step {
  const entries = recordsOf(update.entries).map(({ content, status }) => ({
    text: stringOf(content),
    status: statusOf(status),
  }));
  return { kind: "plan", entries };
}
