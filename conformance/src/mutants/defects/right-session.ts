import type { Defect } from "../mutant.ts";

export const rightSession: Defect[] = [
  {
    name: "no-tombstones",
    mistake: "A session that has unbound its last pull request is left out of the snapshot.",
    file: "server/src/sessions/snapshot.ts",
    find: "session.everBound",
    replace: "entries.some((entry) => entry.session === session && entry.bindings.length > 0)",
  },
  {
    name: "archived-session-listed",
    mistake: "The snapshot lists archived sessions.",
    file: "server/src/sessions/snapshot.ts",
    find: "!session.archived",
    replace: "true",
  },
  {
    name: "relay-counts-as-activity",
    mistake: "A relayed prompt makes its session the most recently active.",
    file: "server/src/turns/admission.ts",
    find: "if (!relayed) store.sessions.notePrompt",
    replace: "store.sessions.notePrompt",
  },
  {
    name: "least-recent-session",
    mistake: "Events go to the least recently active session.",
    file: "adapter/src/delivery/follower.ts",
    find: "b.activeAtMs - a.activeAtMs",
    replace: "a.activeAtMs - b.activeAtMs",
  },
  {
    name: "channel-session-follows",
    mistake: "A channel session that has a binding gets private events.",
    file: "adapter/src/delivery/follower.ts",
    find: '["channel", ',
    replace: "[",
  },
  {
    name: "partial-snapshot-forgets",
    mistake: "The adapter forgets the sessions that a partial snapshot leaves out.",
    file: "adapter/src/delivery/follower.ts",
    find: "if (!answer.partial) return",
    replace: "return",
  },
  {
    name: "create-undoes-unbind",
    mistake: "An automatic binding undoes the user's unbind.",
    file: "server/src/bindings/auto-binder.ts",
    find: "cause = { automatic: true }",
    replace: "cause = { automatic: false }",
  },
];
