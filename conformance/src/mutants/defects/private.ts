import type { Defect } from "../mutant.ts";

export const staysPrivate: Defect[] = [
  {
    name: "channel-attaches-to-private-session",
    mistake: "The daemon answers a channel with an existing session, and the channel takes it.",
    file: "server/src/sessions/open.ts",
    find: "const id = newId();",
    replace: `const existing = sessions.list().find((each) => !each.archived);
      if (existing && request.sourceType === "channel") return attach(existing, true);
      const id = newId();`,
    also: [
      {
        file: "adapter/src/delivery/daemons.ts",
        find: "if (!attachment.attached) return",
        replace: "return",
      },
    ],
  },
  {
    name: "alert-falls-back-to-public",
    mistake: "An alert that no session follows is posted on the pull request.",
    file: "adapter/src/pulls/watcher.ts",
    find: "dispatcher.dispatch(id, next.round)",
    replace: `dispatcher.dispatch(id, next.round).then(() => {
      if (!toPublic || !inbox.events.waitsFor(id, "no_follower")) return;
      const { repository, number } = inbox.subjects.get(id).details;
      const request = { method: "POST", body: { body: "ci_failure" } };
      return forge.http.rest("/repos/" + repository + "/issues/" + number + "/comments", request);
    })`,
  },
];
