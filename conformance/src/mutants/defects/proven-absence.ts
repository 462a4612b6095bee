import type { Defect } from "../mutant.ts";

export const provenAbsence: Defect[] = [
  {
    name: "partial-dropped-by-daemon",
    mistake: "The daemon skips a workspace that it cannot read, and calls the rest complete.",
    file: "server/src/sessions/snapshot.ts",
    find: "const places = workspaces.list();",
    replace: "const places = workspaces.list().filter((each) => each.unreadable === undefined);",
    also: [
      {
        file: "server/src/sessions/snapshot.ts",
        find: "!barred.has(session.workspaceCwd)",
        replace: "known.some(({ cwd }) => cwd === session.workspaceCwd)",
      },
    ],
  },
  {
    name: "partial-dropped-by-sdk",
    mistake: "The SDK loses a snapshot's `partial` flag.",
    file: "sdk/src/bound-sessions/read-snapshot.ts",
    find: "body.partial === true",
    replace: "false",
  },
  {
    name: "malformed-row-skipped",
    mistake: "The SDK skips a row that it cannot read, and calls the rest complete.",
    file: "sdk/src/bound-sessions/read-snapshot.ts",
    find: "if (!isWhole)",
    replace: "if (false)",
  },
  {
    name: "silent-daemon-proves-absence",
    mistake: "A daemon that does not answer counts as one with nothing new.",
    file: "adapter/src/delivery/followers.ts",
    find: "return { answered: false, cause };",
    replace: "return { answered: false };",
  },
  {
    name: "snapshot-older-than-event",
    mistake: "Events are routed by the snapshot from before they were read.",
    file: "adapter/src/pulls/deliver/dispatch.ts",
    find: "if (deliverToBoundSessions) await followers.refresh();",
    replace: "",
  },
];
