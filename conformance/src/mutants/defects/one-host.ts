import type { Defect } from "../mutant.ts";

export const oneHost: Defect[] = [
  {
    name: "missed-reports-ignored",
    mistake: "The daemon does not read what hooks reported while it was down.",
    file: "server/src/terminals/terminals.ts",
    find: "(await missedReports?.()) ?? []",
    replace: "[]",
  },
  {
    name: "waiting-taken-for-closed",
    mistake: "A terminal that has no hook waiting is taken to have closed.",
    file: "server/src/terminals/watch.ts",
    find: "await isRunning(pid, reportedAt)",
    replace: "false",
  },
];
