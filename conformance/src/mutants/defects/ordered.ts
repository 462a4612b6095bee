import type { Defect } from "../mutant.ts";

export const ordered: Defect[] = [
  {
    name: "newest-alert-first",
    mistake: "A pull request's waiting alerts go out newest first.",
    file: "adapter/src/github/delivery/dispatch.ts",
    find: "events.filter(isAlert)",
    replace: "events.filter(isAlert).reverse()",
  },
  {
    name: "alert-overtakes",
    mistake: "An alert goes out while an earlier one is still held back.",
    file: "adapter/src/github/delivery/deliver-private.ts",
    find: 'if (outcome === "delivered") continue;',
    replace: 'if (outcome !== "gone" && outcome !== "unclear") continue;',
  },
];
