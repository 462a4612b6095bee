import { expect, test } from "vitest";
import { atCommit, bind, comment, play, poll, trap, words } from "./story.fixture.ts";

test("a secondary limit is waited out even when the spent quota resets sooner", async () => {
  const limits = ["quota", "unannounced"].map((form) => ({ do: "limit", form, minutes: 1 }));
  // The second bind only passes time, so that the last poll comes just before the reset.
  const steps = [bind(0), bind(0), poll, comment, ...limits, poll, { do: "webhook", age: 0 }];
  expect(await play({}, steps)).toContain("403 wait until");
});

const limit = (form, minutes) => ({ do: "limit", form, minutes });
const run = { do: "run" };
const backOff = [limit("unannounced", 3), poll, poll];

test.for([
  ["a spent quota outlasts a secondary limit", [limit("quota", 3), limit("unannounced", 1), run]],
  ["the wait for a limit has doubled twice", [...backOff, ...backOff, poll]],
])("a comment's author goes unchecked while %s", async ([, limits]) => {
  const waiting = [bind(0), { do: "fill", session: 0 }, comment, poll];
  expect(await play({}, [...waiting, ...limits, poll, poll])).toContain("is delivered");
});

test("a prompt that is sent again does not overtake a rate limit that another met at its session", async () => {
  const unclear = [bind(0), trap("prompt", "request-lost"), poll, { do: "push", pull: 0 }, poll];
  const other = [bind(0, 1), { ...comment, subject: 1 }];
  for (const skip of [0, 1, 2]) {
    const steps = [...unclear, ...other, trap("prompt", "throttled", skip), poll];
    expect(await play({ profile: "sessions" }, steps)).toContain("429 rate_limit_exceeded");
  }
});

test("another pull request's question can cross the answer that asks us to wait", async () => {
  const review = { do: "review", pull: 1, inline: 1, draft: false, ...words };
  const news = [bind(0), bind(0, 1), { ...comment, subject: 1 }, review, comment];
  const timeline = await play({}, [
    ...news,
    { do: "kill-adapter" },
    trap("settle", "throttled"),
    poll,
  ]);
  expect(timeline).toContain("settle to session 0: 429");
});

test("the user's comment waits while its daemon's full disk hides who wrote it", async () => {
  const fullDisk = atCommit("daemon", 0, "fail", true);
  const own = { ...comment, author: "maintainer" };
  const timeline = await play({}, [bind(0), poll, own, fullDisk, poll, poll]);
  expect(timeline).toMatch(/disk is full.*polls.*disk is full.*the faults stop.*: 202/s);
});

test("a bot's words wait as paused while a person's cannot be delivered", async () => {
  const paused = [bind(2), poll, { do: "pause", pull: 0 }, { do: "catalog" }];
  const both = [{ ...comment, author: "helper[bot]" }, comment];
  expect(await play({}, [...paused, ...both, poll, poll])).toContain("is waiting (paused)");
});

test("a comment for the public lane says why it waits behind one that met an outage of the model", async () => {
  const resting = [poll, { do: "model", fault: "outage" }, comment, ...Array(4).fill(poll)];
  const timeline = await play({ lanes: "both" }, [...resting, comment, poll, poll]);
  expect(timeline.match(/is published/g)).toHaveLength(2);
});

test("a usage limit whose hold is stored only after the faults have stopped is waited out", async () => {
  const limited = [bind(0), { do: "model", fault: "usage_limit" }, comment, ...Array(8).fill(poll)];
  const stories = [];
  for (const skip of [3, 4, 5]) {
    const fullDisk = atCommit("daemon", skip, "fail");
    stories.push(await play({}, [...limited, fullDisk, poll]));
  }
  expect(stories).toContainEqual(expect.stringMatching(/the faults stop.*200 failed/s));
});

test("a session whose start then fails holds the last place meanwhile", async () => {
  const mentions = [0, 1].map((subject) => ({ ...comment, subject, addressed: true }));
  const fullDisk = atCommit("daemon", 0, "fail");
  const steps = [poll, { do: "hold", session: 0 }, poll, ...mentions, fullDisk, poll];
  const timeline = await play({ lanes: "public", tightLimits: true }, steps);
  expect(timeline).toMatch(/storage_unavailable\n.*session_limit_exceeded/);
});

test("settling goes on while the public lane voids a key, which changes no event's reason", async () => {
  const mention = (subject) => ({ ...comment, subject, addressed: true });
  const unclear = [trap("prompt", "adapter-dies-before", 1), trap("prompt", "response-lost"), poll];
  const down = { do: "kill-daemon", daemon: 0, downForPolls: 2 };
  const full = [{ do: "fill", session: 1 }, mention(1), down, poll, poll, mention(2), poll];
  const steps = [poll, comment, poll, ...unclear, ...full];
  const timeline = await play({ lanes: "public", tightLimits: true }, steps);
  expect(timeline).toMatch(/200 voided.*\(words2x on #2\).*: 202.*the long turns end/s);
});
