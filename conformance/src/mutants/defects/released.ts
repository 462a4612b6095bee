import type { Defect } from "../mutant.ts";

export const released: Defect[] = [
  {
    name: "no-detach",
    mistake: "The SDK does not detach from a session that it woke.",
    file: "sdk/src/bound-sessions/deliver-prompt.ts",
    find: "await detach(client, sessionId, clientId);",
    replace: "",
  },
  {
    name: "detach-only-on-success",
    mistake: "The SDK stays attached when the prompt after a wake fails.",
    file: "sdk/src/bound-sessions/deliver-prompt.ts",
    find: "await detach(",
    replace: 'if (second.outcome === "delivered") await detach(',
  },
  {
    name: "clients-never-expire",
    mistake: "A client that vanished keeps its session live for good.",
    file: "server/src/turns/clients.ts",
    find: "() => release(live, clientId)",
    replace: "() => {}",
  },
];
