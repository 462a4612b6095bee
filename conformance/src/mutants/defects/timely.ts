import type { Defect } from "../mutant.ts";

export const timely: Defect[] = [
  {
    name: "comments-wait-for-sweep",
    mistake: "A new comment is read only at the hourly sweep.",
    file: "adapter/src/pulls/watch/read-details.ts",
    find: "if (!isDue(details, probe, detail)) return undefined;",
    replace:
      'if (!isDue(details, probe, detail) || (detail === "comments" && details.progress.read.comments !== undefined)) return undefined;',
  },
  {
    name: "push-noticed-late",
    mistake: "What a probe shows of a new head is stored only at the hourly sweep.",
    file: "adapter/src/pulls/watch/look.ts",
    find: "if (findings.length + details.said.length > 0",
    replace:
      "if (!seen.sweep && found.subject.baseline && found.subject.baseline.head !== seen.probe.head) return;\n if (findings.length + details.said.length > 0",
  },
  {
    name: "binding-awaited-too-long",
    mistake: "An event waits fifty minutes, and not five, for a binding that may be coming.",
    file: "adapter/src/pulls/deliver/route.ts",
    find: "BINDING_GRACE_MS = 5 *",
    replace: "BINDING_GRACE_MS = 50 *",
  },
];
