import type { Defect } from "../mutant.ts";

export const ordered: Defect[] = [
  {
    name: "newest-alert-first",
    mistake: "A pull request's waiting alerts go out newest first.",
    file: "adapter/src/pulls/deliver/to-session.ts",
    find: "events.filter(isAlert)",
    replace: "events.filter(isAlert).reverse()",
  },
  {
    name: "alert-overtakes",
    mistake: "An alert goes out while an earlier one is still held back.",
    file: "adapter/src/pulls/deliver/to-session.ts",
    find: 'if (outcome === "admitted") continue;',
    replace: 'if (!mustReroute(outcome) && outcome !== "unclear") continue;',
  },
];
