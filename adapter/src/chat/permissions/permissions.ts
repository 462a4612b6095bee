import type { Schemas } from "@homeward/sdk";
import { oneLine, visible } from "../../channels/untrusted-text.ts";
import type { StoredCard } from "../outbox/card-store.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { AskedPermission, PendingPermission } from "../state/permission-store.ts";
import { roomOf } from "../state/settings.ts";
import { attribute } from "../tasks/recipient.ts";
import type { Route } from "../turns/thread-store.ts";

export const DECISIONS = {
  approve: { kind: "allow_once", done: "Approved", state: "approved" },
  "approve-always": {
    kind: "allow_always",
    done: "Approved, now and from now on",
    state: "approved",
  },
  deny: { kind: "reject_once", done: "Denied", state: "denied" },
} as const;

export type Decision = keyof typeof DECISIONS;
type Outcome = Schemas["PermissionAnswer"]["outcome"];

const BUTTON_LABELS = { approve: "Allow once", "approve-always": "Always allow", deny: "Deny" };
const CARD_ENDS = { approved: "Approved", denied: "Denied", expired: "No longer waiting" };

const MAX_OPTION_NAME_LENGTH = 100;
const MAX_DETAILS_LENGTH = 10_000;
/** An id that a person can copy into a command. */
const TYPABLE_ID = /^[!-~]{1,200}$/;
const NOT_IN_PUBLIC = "(not shown in public: read it on Homeward's page before you answer)";
const FOR_THE_OPERATOR =
  "The agent is waiting for a permission that only Homeward's operator can give.";

/** Undefined when the agent did not offer it. A request can always be denied, by cancelling it. */
export function outcomeOf(
  request: Pick<AskedPermission, "options">,
  decision: Decision,
): Outcome | undefined {
  const option = optionFor(request, decision);
  if (option) return { outcome: "selected", optionId: option.optionId };
  return decision === "deny" ? { outcome: "cancelled" } : undefined;
}

function choicesOf(request: AskedPermission): { action: Decision; meaning: string }[] {
  // The agent's own words say how far "always" reaches, which differs from agent to agent.
  const always = optionFor(request, "approve-always");
  const meanings: [Decision, string | undefined][] = [
    ["approve", optionFor(request, "approve") && "allow once"],
    ["approve-always", always && (oneLine(always.name, MAX_OPTION_NAME_LENGTH) || "always allow")],
    ["deny", "deny"],
  ];
  return meanings.flatMap(([action, meaning]) => (meaning ? [{ action, meaning }] : []));
}

function permissionText(request: AskedPermission, commandPrefix: string): string {
  const commands = choicesOf(request).map(
    ({ action, meaning }) => `${commandPrefix}/${action} ${request.requestId}  (${meaning})`,
  );
  return [
    "Permission required to run a tool",
    `Request: ${request.requestId}`,
    "",
    ...describeCall(request),
    "",
    "Reply with:",
    ...commands,
  ].join("\n");
}

/** Each line of the agent's is marked, so that none can pass for an instruction of ours. */
function describeCall({ title, details }: AskedPermission): string[] {
  if (details === "") return [title];
  const lines = visible(details.slice(0, MAX_DETAILS_LENGTH)).split("\n");
  const left = details.length - MAX_DETAILS_LENGTH;
  return [
    ...(oneLine(details, MAX_DETAILS_LENGTH).startsWith(title.replace(/…$/, "")) ? [] : [title]),
    ...lines.map((line) => `│ ${line}`),
    ...(left > 0 ? [`${left} more characters are not shown. Read them on Homeward's page.`] : []),
  ];
}

/** Most agents put the command in the title and in the name of "always", so those go too. */
function forThePublic(request: AskedPermission): AskedPermission {
  const options = request.options.map((option) => ({ ...option, name: "" }));
  return { ...request, title: NOT_IN_PUBLIC, details: "", options };
}

function optionFor(
  { options }: Pick<AskedPermission, "options">,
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

export function presentPermission(chat: ChatState, route: Route, asked: AskedPermission): void {
  const request = chat.settings.isPublic ? forThePublic(asked) : asked;
  const { thread, sessionId } = route;
  const recipient = attribute(chat, thread, request.promptId);
  if (typeof recipient === "string" || !TYPABLE_ID.test(request.requestId)) return;
  const { owner, address, label, taskName, senderId } = recipient;
  const mayAnswer = chat.trust.mayApprove(senderId);
  const shownAtMs = chat.context.clock.now();
  const { details: _shownOnce, ...kept } = request;
  if (mayAnswer) chat.permissions.add({ ...kept, thread, owner, label, taskName, shownAtMs });
  const prefix = chat.settings.commandPrefix?.() ?? "";
  const { promptId, requestId, title: subject } = request;
  const choices = choicesOf(request).map(({ action }) => ({
    action,
    label: BUTTON_LABELS[action],
  }));
  const asks = { senderId, room: roomOf(owner), thread, promptId, requestId, subject, choices };
  chat.conversations.outbox.queue({
    key: `permission:${sessionId}:${promptId}:${requestId}`,
    text: mayAnswer ? permissionText(request, prefix) : FOR_THE_OPERATOR,
    kind: "notice",
    address,
    label,
    asks: mayAnswer ? asks : undefined,
  });
}

export function isCardOf(card: StoredCard, request: PendingPermission): boolean {
  const fields = ["thread", "promptId", "requestId"] as const;
  return fields.every((field) => card[field] === request[field]);
}

export function closePermissionCard(
  { conversations }: ChatState,
  card: StoredCard,
  state: keyof typeof CARD_ENDS,
): void {
  const text = `${CARD_ENDS[state]}: ${card.subject}`;
  conversations.outbox.closeCard(card, { kind: "permission", state }, text);
}
