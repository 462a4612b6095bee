import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { words } from "../words/language.ts";
import { activityOf } from "./activity.ts";

export function SessionState({ session }: { session: Schemas["Session"] }): VNode {
  const state = activityOf(session);
  return <span class={`session-state is-${state}`}>{words.value.sessions.states[state]}</span>;
}

export function titleOf(session: Schemas["Session"]): string {
  return session.title.trim() || words.value.sessions.untitled;
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}
