import type { Defect } from "../mutant.ts";

export const backpressure: Defect[] = [
  {
    name: "full-queue-spends-attempts",
    mistake: "A full queue costs an event one of its three attempts.",
    file: "adapter/src/delivery/engine.ts",
    find: 'outcome === "queue-full" ||',
    replace: "",
  },
  {
    name: "outage-spends-attempts",
    mistake: "An unavailable session costs an event one of its three attempts.",
    file: "adapter/src/delivery/engine.ts",
    find: '|| outcome === "unavailable"',
    replace: "",
  },
  {
    name: "busy-session-holds-all",
    mistake: "One busy session holds up the alerts of every other.",
    file: "adapter/src/pulls/deliver/dispatch.ts",
    find: "[round.earlier, followers.latest()].some(showsBusy)",
    replace: "[...followers.latest().byNumber.values()].flat().some(({ busy }) => busy)",
  },
  {
    name: "waiting-agent-keeps-place",
    mistake: "An agent that waits for a permission keeps its place in the pool.",
    file: "server/src/agents/pool.ts",
    find: "!request.waitsForPerson()",
    replace: "true",
  },
];
