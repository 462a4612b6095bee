import { counted } from "@homeward/base";
import type { HeardPrompt } from "../../driver/agent-stand-in.ts";
import { check, checkEqual } from "../../harness/check.ts";
import { RELAY_KEYS } from "../../steps/session.ts";
import type { Delivery } from "../model.ts";
import { eventually, type Stage, type TrackedSession } from "../stage.ts";

/** Waits until the agent has all that it is owed. It must get nothing else, and in no other order. */
export function checkAgent(stage: Stage): Promise<void> {
  return eventually(stage, () => {
    for (const heard of stage.hear()) {
      if (heard.kind === "new") stage.hasAcpAgent = true;
      if (heard.kind === "permission") stage.permissionAnswers.push(heard.optionId);
      if (heard.kind === "prompt") take(stage, heard);
    }
    const due = stage.sessions.flatMap(({ owed }) => owed).find(({ isOptional }) => !isOptional);
    return due && `The agent has not got the prompt ${due.turn.tag}.`;
  });
}

function tagIn({ name }: Stage, text: string): string {
  return new RegExp(`\\[${name}-[^\\]]+\\]`).exec(text)?.[0] ?? "";
}

function take(stage: Stage, heard: HeardPrompt): void {
  const tag = tagIn(stage, heard.text);
  const session = stage.senders.get(tag);
  if (session === undefined) return;
  const place = session.owed.findIndex(({ turn, isOptional }) => turn.tag === tag || !isOptional);
  const delivery = session.owed[place];
  if (delivery?.turn.tag !== tag) check(false, whyNotDue(session, tag, delivery));
  session.owed.splice(0, place + 1);
  checkText(heard, delivery);

  const leaked = Object.values(RELAY_KEYS).filter((key) => key in (heard.meta ?? {}));
  checkEqual(leaked, [], `The relay keys that the agent saw with ${tag}`);
  if (heard.cwd !== undefined)
    checkEqual(heard.cwd, session.cwd, `The directory in which ${tag} ran`);
  checkConversation(stage, session, heard);

  const { turn } = delivery;
  if (turn.agent === "replies" && !turn.isUnsure) session.seen.lastDelivered = turn;
  if ((session.activity.typedTurn?.index ?? turn.index) < turn.index)
    session.activity.typedTurn = undefined;
}

function whyNotDue({ turns }: TrackedSession, tag: string, due: Delivery | undefined): string {
  const turn = turns.find((one) => one.tag === tag);
  if (turn === undefined)
    return `The agent got ${tag}, which was refused, voided or a repeat of a key.`;
  if (due) return `The agent got ${tag} when ${due.turn.tag} was due.`;
  if (turn.state === "queued") return `The agent got ${tag} while an earlier turn was running.`;
  return `The agent got ${tag}, though its turn is ${turn.state} and was sent ${counted(turn.attempts, "time")}.`;
}

function checkText({ text }: HeardPrompt, { turn, hasNotice }: Delivery): void {
  // How a built-in agent joins blocks is its own affair.
  let end = 0;
  for (const block of turn.blocks) {
    const start = text.indexOf(block, end);
    check(start >= 0, `The agent got the text of ${turn.tag} changed.`);
    end = start + block.length;
  }
  check(end === text.length, `The agent got more text after that of ${turn.tag}.`);
  check(
    hasNotice === undefined || hasNotice !== text.startsWith(turn.blocks[0] ?? ""),
    hasNotice
      ? `${turn.tag} was sent again with no notice in front.`
      : `${turn.tag} has text in front, though it is sent for the first time.`,
  );
}

function checkConversation(stage: Stage, session: TrackedSession, { history }: HeardPrompt): void {
  const tags = history.map((text) => tagIn(stage, text));
  const foreign = tags.find((tag) => (stage.senders.get(tag) ?? session) !== session);
  check(
    !foreign,
    `The conversation of session ${session.name} holds another's prompt, ${foreign}.`,
  );
  // An agent need keep nothing of a turn that did not end well, and tells only its latest prompts.
  const last = session.seen.lastDelivered;
  const isOwed = last !== undefined && !last.isUnsure && history.length < 20;
  check(
    !isOwed || tags.includes(last.tag),
    `Session ${session.name} has lost its conversation: the agent no longer knows ${last?.tag}.`,
  );
}
