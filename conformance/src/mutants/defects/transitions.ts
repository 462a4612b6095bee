import type { Defect } from "../mutant.ts";

export const transitions: Defect[] = [
  {
    name: "baseline-before-events",
    mistake: "The new baseline is committed before the events that it implies.",
    file: "adapter/src/pulls/watch/look.ts",
    find: "inbox.transaction(() => store(found));",
    replace:
      "{ inbox.subjects.saveLook(subjectId, found.probe.subject, found.baseline); inbox.transaction(() => store({ ...found, subject: inbox.subjects.get(subjectId) })); }",
  },
  {
    name: "restart-fires-again",
    mistake: "The adapter forgets at a restart which failures and conflicts it has reported.",
    file: "adapter/src/pulls/inbox/watch-store.ts",
    find: "): TopicStore {",
    replace: '): TopicStore { database.run("DELETE FROM topics");',
  },
  {
    name: "second-conflict-missed",
    mistake: "A conflict that comes back is taken for the one that was reported.",
    file: "adapter/src/pulls/watch/detect.ts",
    find: "carried.conflicts + (conflicting && !carried.conflicting ? 1 : 0)",
    replace: "carried.conflicts",
  },
  {
    name: "unknown-read-as-mergeable",
    mistake: "While GitHub has not worked out mergeability, the conflict counts as cleared.",
    file: "adapter/src/pulls/watch/detect.ts",
    find: "probe.conflicting ?? carried.conflicting",
    replace: "probe.conflicting ?? false",
  },
  {
    name: "later-failure-lost",
    mistake: "A head's later failure is taken for the one that was reported.",
    file: "adapter/src/pulls/kinds/ci-failure.ts",
    find: "told.has(unnamed.trimEnd())",
    replace: "told.values().some((topic) => topic.startsWith(unnamed))",
  },
  {
    name: "stale-alert-sent",
    mistake: "An alert that waited is sent though its cause has gone.",
    file: "adapter/src/pulls/deliver/dispatch.ts",
    find: "watchKind(event.content.kind).staleness(event, baseline, to)",
    replace: "undefined",
  },
  {
    name: "failed-read-counts-as-read",
    mistake: "Checks that could not be fetched are not asked for again until they change.",
    file: "adapter/src/pulls/watch/read-details.ts",
    find: "const answer = await call();",
    replace:
      "const answer = await call(); details.progress.read[detail] = probe.fingerprints[detail];",
  },
  {
    name: "ready-needs-approval",
    mistake: "A green pull request that needs no approval is never called ready.",
    file: "adapter/src/pulls/kinds/ready-to-merge.ts",
    find: '(ci === "passing" || (ci === "none" && probe.approved))',
    replace: 'probe.approved && (ci === "passing" || ci === "none")',
  },
  {
    name: "ready-while-failing",
    mistake:
      "A pull request is called ready as soon as the forge would merge it, whatever CI says.",
    file: "adapter/src/pulls/kinds/ready-to-merge.ts",
    find: '(ci === "passing" || (ci === "none" && probe.approved))',
    replace: 'ci !== "none"',
  },
  {
    name: "pass-before-delivery-lost",
    mistake: "CI that passes while the send of its failure is unclear is never reported.",
    file: "adapter/src/pulls/watch/read-details.ts",
    find: " || owesPass(subject)",
    replace: "",
  },
];
