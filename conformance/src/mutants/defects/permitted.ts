import type { Defect } from "../mutant.ts";

export const permitted: Defect[] = [
  {
    name: "refusal-passed-on-as-yes",
    mistake: "The agent gets a request's first option, whichever the user chose.",
    file: "server/src/turns/permissions.ts",
    find: "waiting.answer(outcome);",
    replace: 'waiting.answer({ outcome: "selected", optionId: offered[0] });',
  },
  {
    name: "parked-request-granted",
    mistake: "The request of a turn that is parked is granted, and not cancelled.",
    file: "server/src/turns/permission-waits.ts",
    find: 'permission.answer({ outcome: "cancelled" });',
    replace: 'permission.answer({ outcome: "selected", optionId: "proceed_once" });',
  },
];
