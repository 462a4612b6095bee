import type { Schemas } from "@homeward/sdk";
import { oneLine } from "../../core/one-line.ts";
import type { AskedPermission } from "./permission-store.ts";

export const DECISIONS = {
  approve: { kind: "allow_once", done: "Approved" },
  "approve-always": { kind: "allow_always", done: "Approved, now and from now on" },
  deny: { kind: "reject_once", done: "Denied" },
} as const;

export type Decision = keyof typeof DECISIONS;
export type Outcome = Schemas["PermissionAnswer"]["outcome"];

const MAX_OPTION_NAME_LENGTH = 100;

/** Undefined when the agent did not offer it. A request can always be denied, by cancelling it. */
export function outcomeOf(request: AskedPermission, decision: Decision): Outcome | undefined {
  const option = optionFor(request, decision);
  if (option) return { outcome: "selected", optionId: option.optionId };
  return decision === "deny" ? { outcome: "cancelled" } : undefined;
}

export function permissionText(request: AskedPermission, commandPrefix: string): string {
  // The agent's own words say how far "always" reaches, which differs from agent to agent.
  const always = optionFor(request, "approve-always");
  const meanings: [Decision, string | undefined][] = [
    ["approve", optionFor(request, "approve") && "allow once"],
    ["approve-always", always && (oneLine(always.name, MAX_OPTION_NAME_LENGTH) || "always allow")],
    ["deny", "deny"],
  ];
  const commands = meanings
    .filter(([, meaning]) => meaning !== undefined)
    .map(
      ([decision, meaning]) => `${commandPrefix}/${decision} ${request.requestId}  (${meaning})`,
    );
  return [
    "Permission required to run a tool",
    `Request: ${request.requestId}`,
    "",
    "Command:",
    request.title,
    "",
    "Reply with:",
    ...commands,
  ].join("\n");
}

function optionFor(
  { options }: AskedPermission,
  decision: Decision,
): AskedPermission["options"][number] | undefined {
  return options.find(({ kind }) => kind === DECISIONS[decision].kind);
}
