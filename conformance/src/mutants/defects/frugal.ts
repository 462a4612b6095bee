import type { Defect } from "../mutant.ts";

export const frugal: Defect[] = [
  {
    name: "rate-limit-ignored",
    mistake: "Requests go to GitHub while a rate limit lasts.",
    file: "adapter/src/github/api/rate-limits.ts",
    find: 'waitEndMs(["all", resource])',
    replace: "undefined",
  },
  {
    name: "checks-read-unasked",
    mistake: "Checks are read though no CI event is watched.",
    file: "adapter/src/github/watch/read-details.ts",
    find: "!watchesCi(parts.config)",
    replace: "false",
  },
  {
    name: "notifications-read-unasked",
    mistake: "Notifications are read though `publicReplies` is off.",
    file: "adapter/src/github/channel.ts",
    find: "const publicLane = config.publicReplies",
    replace: "const publicLane = true",
  },
];
