import { expect, test } from "vitest";
import { bind, comment, play, poll, trap, words } from "./story.fixture.ts";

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
