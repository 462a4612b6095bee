import type { Defect } from "../mutant.ts";

export const backpressure: Defect[] = [
  {
    name: "full-queue-spends-attempts",
    mistake: "A full queue costs an event one of its three attempts.",
    file: "adapter/src/github/delivery/send.ts",
    find: '"backpressure", { ...told, reason: "queue_full"',
    replace: '"failure", { ...told, reason: "queue_full"',
  },
  {
    name: "outage-spends-attempts",
    mistake: "An unavailable session costs an event one of its three attempts.",
    file: "adapter/src/github/delivery/send.ts",
    find: '"backpressure", { ...told, reason: "session_unavailable"',
    replace: '"failure", { ...told, reason: "session_unavailable"',
  },
  {
    name: "busy-session-holds-all",
    mistake: "One busy session holds up the alerts of every other.",
    file: "adapter/src/github/delivery/deliver-private.ts",
    find: "busy.has(sessionKey(to))",
    replace: "busy.size > 0",
  },
];
