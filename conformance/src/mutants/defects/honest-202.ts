import type { Defect } from "../mutant.ts";

export const honest202: Defect[] = [
  {
    name: "202-before-commit",
    mistake: "The daemon answers 202 before the admission is committed.",
    file: "server/src/store/group-commit.ts",
    find: "return () => resolve(result);",
    replace: "resolve(result); return () => {};",
  },
  {
    name: "queue-not-recovered",
    mistake: "After a restart, queued turns wait until a client wakes their session.",
    file: "server/src/create-daemon.ts",
    find: "store.turns.sessionsWithPending()",
    replace: "[]",
  },
  {
    name: "archive-strands-turns",
    mistake: "Archiving a session leaves its pending turns queued.",
    file: "server/src/sessions/close.ts",
    find: 'cancelPending(id, "The session was archived.");',
    replace: "",
  },
];
