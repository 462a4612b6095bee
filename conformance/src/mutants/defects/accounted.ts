import type { Defect } from "../mutant.ts";

export const accounted: Defect[] = [
  {
    name: "mark-read-before-storing",
    mistake: "A notification is marked read before its events are stored.",
    file: "adapter/src/github/public-lane/take-thread.ts",
    find: "inbox.transaction(",
    replace: "await markRead(api.http, thread); inbox.transaction(",
  },
  {
    name: "second-page-skipped",
    mistake: "Only the first page of a list is read.",
    file: "adapter/src/github/api/pages.ts",
    find: "!pageInfo.more || isEnough?.(nodes)",
    replace: "true",
  },
  {
    name: "baseline-before-events",
    mistake: "The new baseline is committed before the events that it implies.",
    file: "adapter/src/github/watch/look.ts",
    find: "inbox.transaction(",
    replace: `for (const { subject, probe, baseline } of looks) {
        inbox.subjects.saveLook(subject.id, probe.subject, baseline);
      }
      inbox.transaction(`,
  },
  {
    name: "failed-turn-counts-as-delivered",
    mistake: "An event whose turn failed is reported as delivered.",
    file: "adapter/src/github/delivery/follow.ts",
    find: 'reason: "turn_failed"',
    replace: 'reason: "turn_ended"',
  },
];
