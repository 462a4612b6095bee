import { expect, test } from "vitest";
import { atCommit, bind, comment, play, poll, trap, words } from "./story.fixture.ts";

test("the user's inline /agent comment is delivered by a daemon that cannot tell who wrote it", async () => {
  const own = { ...words, author: "maintainer", addressed: true };
  const review = { do: "review", pull: 0, inline: 1, draft: false, ...own };
  expect(await play({ profile: "core" }, [bind(0), poll, review])).toContain("is delivered");
});

test("a comment is not lost when the first snapshot shows only a later follower", async () => {
  const steps = [bind(0), comment, trap("snapshot", "partial"), bind(1), poll];
  expect(await play({}, steps)).toContain("is delivered");
});

test("a session that answers gone to a repeated send gets no further event", async () => {
  const push = { do: "push", pull: 0 };
  const hidden = [bind(2), { do: "catalog" }, poll, { do: "archive", session: 2 }];
  const steps = [...hidden, trap("prompt", "response-lost"), push, poll, push, poll];
  const timeline = await play({ profile: "sessions" }, steps);
  expect(timeline.match(/409 session_archived/g)).toHaveLength(1);
});

test("a follower gets the event while GitHub hides the new name that a later one bound", async () => {
  const hidden = [{ do: "access" }, { do: "rename" }, { do: "allow" }, bind(1), poll];
  const timeline = await play({ token: "contributor" }, [bind(0), comment, poll, ...hidden]);
  expect(timeline).toContain("to session 0: 202");
});

const lostHistory = { do: "model", fault: "lost_history" };

test("a session whose history is lost stays last while its daemon lists nothing", async () => {
  const unclear = [trap("prompt", "request-delayed", 1), comment, poll];
  const steps = [bind(2), bind(1), lostHistory, ...unclear, trap("snapshot", "no-list", 1), poll];
  expect((await play({}, steps)).match(/resume to session \d/g)).toEqual([
    "resume to session 1",
    "resume to session 2",
  ]);
});

test("after a restart, an event does not wait for the followers of a slow daemon", async () => {
  const unsent = [comment, trap("prompt", "adapter-dies-before"), poll];
  const steps = [bind(2), bind(0), ...unsent, trap("snapshot", "response-delayed"), poll];
  expect(await play({ daemons: 2 }, steps)).toContain("to session 2: 202");
});

test("a session that answers gone gets no further event, even if that cannot be stored", async () => {
  const news = [bind(0), bind(0, 1), poll, comment, { ...comment, subject: 1 }, lostHistory];
  const stories = [];
  for (const skip of [3, 4, 5, 6]) {
    const fullDisk = atCommit("adapter", skip, "fail");
    stories.push(await play({}, [...news, fullDisk, poll]));
  }
  expect(stories.join()).toMatch(/resume to session 0: 404.*\n.*the disk is full/);
});

test("a session that answers gone when asked what it was told gets no prompt", async () => {
  const known = [bind(0), comment, { do: "kill-adapter" }, trap("settle", "request-lost"), poll];
  const hidden = [trap("snapshot", "empty-partial"), trap("snapshot", "empty-partial", 1)];
  const timeline = await play({}, [...known, { do: "delete", session: 0 }, ...hidden, poll]);
  expect(timeline).toMatch(/settle to session 0: 404/);
  expect(timeline).not.toContain("prompt (");
});

test("an alert for a lost session says so, though the checkout keeps it waiting too", async () => {
  const lost = [lostHistory, bind(0), { do: "type", session: 0 }, { do: "switch" }];
  const onOtherBranch = [bind(1, 1), { do: "type", session: 1 }, { do: "conflict", pull: 1 }];
  const timeline = await play({}, [...lost, ...onOtherBranch, { do: "conflict", pull: 0 }]);
  expect(timeline.match(/is waiting \(session_lost\)/g)).toHaveLength(2);
});

test("a binding that is made anew before a poll has shown it begins with the later time", async () => {
  const hidden = [bind(0), comment, { ...comment, subject: 1 }, trap("snapshot", "empty-partial")];
  const timeline = await play({}, [bind(1, 1), poll, ...hidden, poll, bind(0)]);
  expect(timeline).not.toContain("(comment on #1)");
});

test("a target that is stored stands, though another line's snapshot then shows it unbound", async () => {
  const review = { do: "review", pull: 0, inline: 0, draft: false, ...words };
  const loggedOut = [{ do: "model", fault: "login" }, bind(1), review, poll];
  const opens = { do: "gh", session: 2, pull: 2, call: "creates" };
  const both = [opens, { ...comment, subject: 2 }, poll, { do: "unbind", session: 1, pull: 0 }];
  const lost = { ...trap("any", "request-lost"), times: 3 };
  const timeline = await play({}, [...loggedOut, ...both, lost, poll]);
  expect(timeline).toContain("(review on #1) is retired (no_follower)");
});

test("a binding under a new name that is out of reach is no follower", async () => {
  const hidden = [{ do: "rename" }, bind(1), { do: "access" }, { do: "archive", session: 0 }];
  const timeline = await play({ token: "contributor" }, [bind(0), comment, poll, ...hidden, poll]);
  expect(timeline).toContain("is retired (no_follower)");
});

test("a deleted session is passed over while its daemon asks us to wait with the next snapshot", async () => {
  const followers = [bind(0), bind(1), { do: "type", session: 0 }, poll, { do: "push", pull: 0 }];
  const throttled = [trap("snapshot", "throttled", 1), poll];
  const steps = [...followers, ...throttled, { do: "delete", session: 0 }, comment, { do: "run" }];
  expect(await play({}, steps)).toContain("(words1x on #1) to session 1: 202");
});
