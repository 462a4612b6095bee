import type { Defect } from "../mutant.ts";

export const once: Defect[] = [
  {
    name: "key-forgotten-at-restart",
    mistake: "The daemon forgets its idempotency keys when it restarts.",
    file: "server/src/store/store.ts",
    find: "const readers = createReaders();",
    replace: 'database.run("DELETE FROM idempotency_keys"); const readers = createReaders();',
  },
  {
    name: "key-never-stored",
    mistake: "The daemon admits a prompt without storing its key.",
    file: "server/src/turns/admission.ts",
    find: "store.keys.add(sessionId, key, admission);",
    replace: ";",
  },
  {
    name: "settle-does-not-void",
    mistake: "The daemon calls a key void, and still admits the request that was on its way.",
    file: "server/src/turns/admission.ts",
    find: 'store.keys.add(sessionId, key, "voided");',
    replace: ";",
  },
  {
    name: "resend-without-notice",
    mistake: "A turn that a crash cut short is sent again with no notice.",
    file: "server/src/turns/running-turn.ts",
    find: "notice + first",
    replace: "first",
  },
  {
    name: "retarget-after-lost-202",
    mistake: "After a send with no clear answer, the adapter routes the event afresh.",
    file: "adapter/src/delivery/engine.ts",
    find: "if (result.mayHaveLanded)",
    replace: "if (false)",
  },
  {
    name: "resend-without-key",
    mistake: "The adapter repeats an unclear send without its key.",
    file: "adapter/src/delivery/engine.ts",
    find: "    const result = await daemons.prompt(prompt);",
    replace: "const result = await daemons.prompt({ ...prompt, key: undefined });",
  },
  {
    name: "offer-forgotten-at-restart",
    mistake: "After a restart the daemon offers a terminal the same turn again.",
    file: "server/src/store/store.ts",
    find: "const catalog = createCatalog(",
    replace: 'database.run("UPDATE terminals SET offer = NULL"); const catalog = createCatalog(',
  },
  {
    name: "queue-not-taken-back",
    mistake: "A closed session is resumed with our message still in Codex's queue.",
    file: "server/src/terminals/offers.ts",
    find: 'isGone && isLate && turn.state === "queued"',
    replace: "false",
  },
  {
    name: "entered-text-sent-again",
    mistake: "A text that entered a terminal, unanswered, is sent again as if new.",
    file: "server/src/terminals/offers.ts",
    find: 'progress.stage === "entered" || turn.state === "running"',
    replace: "false",
  },
];
