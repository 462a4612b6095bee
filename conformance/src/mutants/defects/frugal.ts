import type { Defect } from "../mutant.ts";

export const frugal: Defect[] = [
  {
    name: "rate-limit-ignored",
    mistake: "Requests go to GitHub while a rate limit lasts.",
    file: "adapter/src/platforms/github/api/rate-limits.ts",
    find: 'waitEndMs(["all", resource])',
    replace: "undefined",
  },
  {
    name: "checks-read-unasked",
    mistake: "Checks are read though no CI event is watched.",
    file: "adapter/src/pulls/watch/read-details.ts",
    find: "!readsChecks",
    replace: "false",
  },
  {
    name: "notifications-read-unasked",
    mistake: "Notifications are read though `publicReplies` is off.",
    file: "adapter/src/platforms/github/channel.ts",
    find: "config.publicReplies ?",
    replace: "true ?",
  },
];
