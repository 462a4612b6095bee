import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import type { Words } from "../words/english.ts";
import { words } from "../words/language.ts";

export function SessionState({ session }: { session: Schemas["Session"] }): VNode {
  const state = stateOf(session);
  return <span class={`session-state is-${state}`}>{words.value.sessions.states[state]}</span>;
}

export function titleOf(session: Schemas["Session"]): string {
  return session.title.trim() || words.value.sessions.untitled;
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}

function stateOf(session: Schemas["Session"]): keyof Words["sessions"]["states"] {
  if (session.permissions.length > 0) return "asking";
  if (session.pendingTurns === 0) return session.state;
  return session.busyReason === undefined ? "working" : "held";
}
