import type { Defect } from "../mutant.ts";

export const accounted: Defect[] = [
  {
    name: "mark-read-before-storing",
    mistake: "A notification is marked read before its events are stored.",
    file: "adapter/src/platforms/github/public-lane/intake.ts",
    find: "inbox.transaction(",
    replace: "await markRead(api.http, thread); inbox.transaction(",
  },
  {
    name: "second-page-skipped",
    mistake: "Only the first page of a list is read.",
    file: "adapter/src/platforms/github/api/pages.ts",
    find: "!pageInfo.more || isEnough?.(nodes)",
    replace: "true",
  },
  {
    name: "failed-turn-counts-as-delivered",
    mistake: "An event whose turn failed is reported as delivered.",
    file: "adapter/src/pulls/deliver/send.ts",
    find: 'reason: "turn_failed"',
    replace: 'reason: "turn_ended"',
  },
  {
    name: "silence-counts-as-answer",
    mistake: "The daemon calls a turn with no output completed.",
    file: "server/src/turns/turn-end.ts",
    find: "if (isAnswered)",
    replace: "if (true)",
  },
  {
    name: "hold-outlasts-its-time",
    mistake: "A hold for a usage limit or an outage stays after its time is over.",
    file: "server/src/turns/holds.ts",
    find: "now < retryAt && ",
    replace: "",
  },
  {
    name: "entered-counts-as-answered",
    mistake: "A terminal's turn counts as completed once its text has entered.",
    file: "server/src/terminals/progress.ts",
    find: '? { stage: "entered" }',
    replace:
      '? { stage: "ended", end: { state: "completed", stopReason: "end_turn", resultText: "" } }',
  },
  {
    name: "rerun-assumed",
    mistake: "A failure is held back for a re-run on a forge that has none.",
    file: "adapter/src/pulls/deliver/reruns.ts",
    find: " || !forge.rerun ||",
    replace: " ||",
  },
];
