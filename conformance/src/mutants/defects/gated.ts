import type { Defect } from "../mutant.ts";

export const gated: Defect[] = [
  {
    name: "open-policy-reaches-session",
    mistake: "Under `senderPolicy: open`, anyone's comment reaches a bound session.",
    file: "adapter/src/pulls/deliver/gate.ts",
    find: 'path === "private"',
    replace: "false",
  },
  {
    name: "any-bot-heard",
    mistake: "A bot is heard without being in `allowedBots`.",
    file: "adapter/src/pulls/deliver/gate.ts",
    find: "bots.has(botName(author.login))",
    replace: "true",
  },
  {
    name: "unreadable-permission-allows",
    mistake: "A sender whose permission cannot be read is heard.",
    file: "adapter/src/channels/senders.ts",
    find: '=== undefined) return "unapproved"',
    replace: '=== undefined) return "allowed"',
  },
  {
    name: "refused-sender-quoted",
    mistake: "A review's prompt quotes what a refused sender said in the thread.",
    file: "adapter/src/pulls/deliver/screen.ts",
    find: 'isHeard ? body : ""',
    replace: "body",
  },
  {
    name: "editor-not-gated",
    mistake: "What a refused sender edits into a heard author's comment reaches the agent.",
    file: "adapter/src/pulls/deliver/screen.ts",
    find: "new Set([author, speaker])",
    replace: "[author]",
  },
  {
    name: "refused-title-shown",
    mistake: "An alert shows the title and logs of a refused author's pull request.",
    file: "adapter/src/pulls/deliver/to-session.ts",
    find: 'showDetails = verdict === "allowed"',
    replace: "showDetails = true",
  },
  {
    name: "writers-list-unread",
    mistake: "On a forge that can only list its writers, everyone counts as one.",
    file: "adapter/src/pulls/deliver/permissions.ts",
    find: "return success(isAmong(certain) ||",
    replace: "return success(!forge.canWrite || isAmong(certain) ||",
  },
];
