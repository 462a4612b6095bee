import type { Schemas } from "@homeward/sdk";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { AskedPermission } from "../state/permission-store.ts";
import { attribute } from "../tasks/recipient.ts";
import type { Route } from "../turns/thread-store.ts";

export const DECISIONS = {
  approve: { kind: "allow_once", done: "Approved" },
  "approve-always": { kind: "allow_always", done: "Approved, now and from now on" },
  deny: { kind: "reject_once", done: "Denied" },
} as const;

export type Decision = keyof typeof DECISIONS;
export type Outcome = Schemas["PermissionAnswer"]["outcome"];

const MAX_OPTION_NAME_LENGTH = 100;
/** An id that a person can copy into a command. */
const TYPABLE_ID = /^[!-~]{1,200}$/;
const FOR_THE_OPERATOR =
  "The agent is waiting for a permission that only Homeward's operator can give.";

/** Undefined when the agent did not offer it. A request can always be denied, by cancelling it. */
export function outcomeOf(request: AskedPermission, decision: Decision): Outcome | undefined {
  const option = optionFor(request, decision);
  if (option) return { outcome: "selected", optionId: option.optionId };
  return decision === "deny" ? { outcome: "cancelled" } : undefined;
}

function permissionText(request: AskedPermission, commandPrefix: string): string {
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

/** A request that this chat should answer, but cannot safely show, is cancelled instead. */
export function mustCancel(chat: ChatState, thread: string, request: AskedPermission): boolean {
  const recipient = attribute(chat, thread, request.promptId);
  if (recipient === "not-ours") return false;
  return recipient === "unattributable" || !TYPABLE_ID.test(request.requestId);
}

export function presentPermission(chat: ChatState, route: Route, request: AskedPermission): void {
  const { thread, sessionId } = route;
  const recipient = attribute(chat, thread, request.promptId);
  if (typeof recipient === "string" || !TYPABLE_ID.test(request.requestId)) return;
  const { owner, address, label, taskName } = recipient;
  const mayAnswer = chat.trust.mayApprove(recipient.senderId);
  const shownAtMs = chat.context.clock.now();
  if (mayAnswer) chat.permissions.add({ ...request, thread, owner, label, taskName, shownAtMs });
  const prefix = chat.settings.commandPrefix?.() ?? "";
  chat.conversations.outbox.queue({
    key: `permission:${sessionId}:${request.promptId}:${request.requestId}`,
    text: mayAnswer ? permissionText(request, prefix) : FOR_THE_OPERATOR,
    kind: "notice",
    address,
    label,
  });
}
