import type { Defect } from "../mutant.ts";

export const autoBound: Defect[] = [
  {
    name: "look-up-lost-at-restart",
    mistake: "A look-up that gh has not answered yet is forgotten at a restart.",
    file: "server/src/bindings/pending-lookups.ts",
    find: "of stored.list())",
    replace: "of [])",
  },
  {
    name: "channel-session-bound",
    mistake: "A channel's session is bound to the pull request that it opens.",
    file: "server/src/bindings/auto-binder.ts",
    find: "if (isChannel(session)) return;",
    replace: "",
  },
  {
    name: "existing-pr-bound",
    mistake: "A create that only names an existing pull request binds it.",
    file: "server/src/bindings/shell/created-pr.ts",
    find: " || ALREADY_EXISTS.test(shell.output)",
    replace: "",
    also: [
      {
        file: "server/src/bindings/shell/created-pr.ts",
        find: "exitProvesIt || isNewerThan(call, pr)",
        replace: "true",
      },
    ],
  },
];
