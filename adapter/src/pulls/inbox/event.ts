import type { Schemas } from "@homeward/sdk";
import type { Retry } from "../../delivery/retry.ts";
import type { Said } from "../kinds/comment.ts";
import type { EventContent, Transition } from "../kinds/kinds.ts";
import { isTransition } from "../kinds/kinds.ts";

export type EventState = Schemas["EventState"];
export type Reason = Schemas["KnownEventReason"];

export interface InboxEvent<Content extends EventContent = EventContent> {
  id: number;
  /** The forge's id, or the transition instance. */
  key: string;
  subjectId: number;
  content: Content;
  /** Set on a transition that is reported once, such as one head's failure. */
  topic: string | null;
  /** The watch of a bound pull request saw it. */
  watched: boolean;
  /** How the public lane would take it, in that lane's own word. Null if it would not. */
  publicLane: string | null;
  reason: Reason;
  /** What the daemon or the forge said to give it that reason. */
  detail?: string | null | undefined;
  generation: number;
  /** Keys that a daemon voided. Each makes the next key differ. */
  voidedKeys: number;
  /** What failures and backpressure have cost it so far. */
  retry: Retry | undefined;
  /** When this generation entered the inbox. */
  queuedMs: number;
}

export function isAlert(event: InboxEvent): event is InboxEvent<Transition> {
  return isTransition(event.content);
}

export function isFeedback(event: InboxEvent): event is InboxEvent<Said> {
  return !isAlert(event);
}

/** These waits have no horizon, and a replay tries through them at once. */
export const WAITS_FOR_AGENT: readonly Reason[] = [
  "usage_limit",
  "model_unavailable",
  "agent_logged_out",
  "session_lost",
];

/** An event's state follows from its reason. */
export const REASONS: Record<Reason, [state: EventState, explanation: string]> = {
  new: ["waiting", "It has just been stored."],
  replayed: ["waiting", "It was replayed, and will be routed afresh."],
  earlier_event: ["waiting", "An earlier event of this pull request goes first."],
  session_busy: [
    "waiting",
    "The session is busy. The alert goes out afterwards, if it still holds.",
  ],
  ci_running: [
    "waiting",
    "CI is still running. The alert waits for other failures, or for a re-run.",
  ],
  queue_full: ["waiting", "The session's queue is full."],
  waits_for_person: [
    "waiting",
    "The session's queue is full, and stands until you answer its permission request or give back its checkout.",
  ],
  session_unavailable: ["waiting", "The session cannot be reached at present."],
  send_unclear: [
    "waiting",
    "The prompt may have arrived. The daemon is asked before anything else.",
  ],
  send_failed: ["waiting", "The daemon refused the prompt. It is tried three times."],
  snapshot_incomplete: [
    "waiting",
    "Some bindings could not be read, and one may be its session's.",
  ],
  binding_expected: [
    "waiting",
    "We opened this pull request just now, so a binding may be coming.",
  ],
  sender_unapproved: ["waiting", "Its author is not heard until you run: homeward allow LOGIN"],
  sender_unchecked: ["waiting", "The forge has not yet said whether its author may be heard."],
  authorship_unclear: ["waiting", "A tool call that may have written this has not ended."],
  paused: ["waiting", "The pull request is paused. To go on, run: homeward resume PR"],
  hourly_limit: [
    "waiting",
    "It has had its share of this hour's prompts, which maxWakesPerHour limits.",
  ],
  public_queue: ["waiting", "No session follows it, so it is queued for a public reply."],
  usage_limit: [
    "waiting",
    "The agent is at its usage limit. This goes out afterwards, if it still holds.",
  ],
  model_unavailable: [
    "waiting",
    "The model did not answer. This is tried again, if it still holds.",
  ],
  agent_logged_out: ["waiting", "The agent is logged out."],
  session_lost: ["waiting", "Its session cannot be woken."],
  admitted: ["delivered", "Its turn is in the session's queue, or has begun."],
  turn_ended: ["delivered", "The session has had its turn."],
  unconfirmed: [
    "delivered",
    "The session accepted it, but its daemon cannot say how the turn ended.",
  ],
  no_reply: ["delivered", "The agent chose not to reply."],
  replied: ["published", "The reply is posted."],
  sender_refused: ["ignored", "Its author was denied, or the sender policy does not admit them."],
  bot_not_allowed: ["ignored", "It is from a bot that is not in allowedBots."],
  own_comment: ["ignored", "The agent wrote it: one of its tool calls accounts for it."],
  own_login: ["ignored", "It is from our own login, and may be the agent's. Start it with /agent."],
  not_addressed: ["ignored", "It is not addressed to us, and no session was following."],
  status_note: ["ignored", "It is a bot's note on its own progress, and asks for nothing."],
  cleared: ["superseded", "It no longer held when its turn came."],
  head_gone: ["superseded", "A newer push replaced its head."],
  head_known: ["superseded", "The session already has this push."],
  pr_closed: ["superseded", "The pull request has been closed or merged."],
  thread_resolved: ["superseded", "Its threads were resolved before it was delivered."],
  rerun: [
    "superseded",
    "Its failed jobs were re-run. The session is told only if they fail again.",
  ],
  rerun_unconfirmed: [
    "superseded",
    "A re-run was not confirmed. If the failure stands, it is raised again.",
  ],
  no_follower: ["retired", "No session follows this pull request."],
  withdrawn: ["retired", "You withdrew its turn before that ran."],
  attempts_exhausted: ["dead", "The daemon refused it three times."],
  waited_too_long: ["dead", "It could not be delivered in four hours of trying."],
  unsettled: ["dead", "It may have arrived, and the daemon cannot say. A replay could repeat it."],
  turn_failed: ["dead", "The agent failed during its turn."],
  turn_cancelled: ["dead", "Its turn was cancelled."],
  reply_failed: ["dead", "The public reply could not be made or posted."],
};
