import type { Follower } from "../../delivery/follower.ts";
import { isViewer } from "../forge/forge.ts";
import type { WakeEffect } from "../inbox/delivery-store.ts";
import type { WakeCount } from "../inbox/subject-store.ts";
import type { Said } from "../kinds/comment.ts";
import { everyComment, speakerOf } from "../kinds/comment.ts";
import { type EventContent, isTransition, WATCH_KINDS, watchKind } from "../kinds/kinds.ts";

export const AUTOMATIC_KINDS = WATCH_KINDS.filter((name) => watchKind(name).isAutomatic);

/** A lone inline comment comes as a review with no body, so a review's comments count too. */
export function addressesAgent(said: Said): boolean {
  return everyComment(said).some(({ body }) => /^\s*\/agent(?![\w-])/i.test(body));
}

/** A pause holds these: each can be the answer to the agent's last push, and so start a loop. */
export function isAutomatic(content: EventContent): boolean {
  return isTransition(content) ? watchKind(content.kind).isAutomatic : speakerOf(content).isBot;
}

export function wakeEffect(contents: EventContent[], viewer: string | undefined): WakeEffect {
  if (contents.some((content) => isFromAPerson(content, viewer))) return "resets";
  return contents.some(isAutomatic) ? "counts" : "none";
}

/** A comment under our own login could be the agent's after all, so it must say that it is not. */
function isFromAPerson(content: EventContent, viewer: string | undefined): boolean {
  if (isTransition(content) || isAutomatic(content)) return false;
  return !isViewer(speakerOf(content), viewer) || addressesAgent(content);
}

export function afterWake(count: WakeCount, effect: WakeEffect, maxAutoWakes: number): WakeCount {
  if (effect === "none") return count;
  if (effect === "resets") return reset(count);
  const autoWakes = count.autoWakes + 1;
  const paused = count.paused ?? (autoWakes >= maxAutoWakes ? "wake_limit" : null);
  return { ...count, autoWakes, paused };
}

/** The count without a wake that reached no model. */
export function beforeWake(count: WakeCount, effect: WakeEffect): WakeCount {
  if (effect !== "counts") return count;
  return { ...reset(count), autoWakes: Math.max(count.autoWakes - 1, 0) };
}

/** The count once we have seen the followers' typed prompts. The same object if there is no new one. */
export function afterTypedPrompts(
  count: WakeCount,
  followers: readonly Pick<Follower, "promptedAtMs">[],
): WakeCount {
  const promptedMarkMs = Math.max(0, ...followers.map(({ promptedAtMs }) => promptedAtMs ?? 0));
  return promptedMarkMs > count.promptedMarkMs ? { ...reset(count), promptedMarkMs } : count;
}

/** Only `homeward resume` ends a pause that was made by hand. */
function reset(count: WakeCount): WakeCount {
  return { ...count, autoWakes: 0, paused: count.paused === "by_hand" ? "by_hand" : null };
}
