import type { Defect } from "../mutant.ts";

export const attention: Defect[] = [
  {
    name: "stuck-wait-unlisted",
    mistake: "An event that waits behind a stuck session is left off the list.",
    file: "adapter/src/attention/of-events.ts",
    find: "if (known) return known;",
    replace: "if (known) return undefined;",
  },
  {
    name: "every-wait-listed",
    mistake: "An event is listed as soon as it waits for anything.",
    file: "adapter/src/attention/of-events.ts",
    find: "if (waitedMs < allowedMs) return undefined;",
    replace: "",
  },
  {
    name: "permission-unlisted",
    mistake: "A request for a permission is left off the list.",
    file: "server/src/sessions/needs.ts",
    find: "if (permissions.size > 0) {",
    replace: "if (false) {",
  },
];
