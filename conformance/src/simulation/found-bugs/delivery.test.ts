import { expect, test } from "vitest";
import { bind, check, comment, play, poll, terminal, trap, words } from "./story.fixture.ts";

test("a stop that cuts a slow delivery short delivers once, and leaves no session live", async () => {
  const steps = [bind(0), comment, trap("prompt", "response-delayed", 1), { do: "run" }];
  expect(await play({}, steps)).toContain("is delivered");
});

test("an alert goes again after the next one, if its turn is seen to have failed only then", async () => {
  const conflict = [{ do: "conflict", pull: 0 }, poll, poll];
  const offered = [bind(0), poll, terminal("open-codex"), terminal("slow-down"), ...conflict];
  const failure = { do: "check", pull: 0, change: "status-fails" };
  const deaths = [terminal("kill"), { do: "kill-daemon", daemon: 0, downForPolls: 1 }];
  const timeline = await play({}, [...offered, failure, poll, ...deaths]);
  const admitted = [...timeline.matchAll(/prompt \((\w+) .*: 202/g)].map(([, kind]) => kind);
  expect(admitted, timeline).toEqual(["merge_conflict", "ci_failure", "merge_conflict"]);
});

test("a pass is told even if its failure is found to have arrived only after CI went green", async () => {
  const unclear = [bind(0), poll, check("fail"), trap("prompt", "response-lost", 1), poll];
  const timeline = await play({ watched: "all" }, [...unclear, check("pass"), poll]);
  expect(timeline).toContain("(ci_passed on #1) is delivered");
});

test("an ejection for a conflict is told, though an earlier conflict has only just ended", async () => {
  const conflict = { do: "conflict", pull: 0 };
  const queue = { do: "queue", pull: 0, reason: "merge_conflict" };
  const timeline = await play({}, [bind(0), conflict, poll, queue, poll, conflict, queue]);
  expect(timeline).toContain("event 2 (merge_conflict on #1) is delivered");
});

test("a prompt whose answer was lost counts towards the hour in which it is settled", async () => {
  const away = [bind(0), { do: "switch" }, poll, { do: "push", pull: 0 }, check("fail")];
  const unclear = [{ do: "conflict", pull: 0 }, comment, trap("prompt", "response-lost", 1), poll];
  const timeline = await play({ tightLimits: true }, [...away, ...unclear]);
  expect(timeline).toMatch(/^11:.*prompt \(merge_conflict.*202$/m);
});

test.for([
  ["classic", "another-times-out", 5, "CancelledChecks"],
  ["fine-grained", "another-times-out", 9, "contents"],
  ["fine-grained", "fail", 7, "actions/runs"],
])(
  "a failure is told though access was lost halfway through its checks: %s token, %s",
  async ([token, change, skip, request]) => {
    const loseAccess = { do: "meanwhile", skip, step: { do: "access" } };
    const story = await play({ token }, [bind(0), check(change), loseAccess, poll]);
    expect(story.match(/.*\[meanwhile\]/)[0]).toContain(request);
    expect(story).toMatch(/ci_failure.* is delivered/);
  },
);

test("two comments in a prompt that cannot be traced are dead together, though one has tried less", async () => {
  const refused = [trap("prompt", "refused"), poll];
  const unclear = [comment, trap("prompt", "daemon-dies-after"), poll];
  const steps = [bind(0), poll, comment, ...refused, ...refused, ...unclear, ...refused];
  expect((await play({ profile: "core" }, steps)).match(/is dead \(unsettled\)/g)).toHaveLength(2);
});

test("an approval is not called ready to merge while a check that has just begun cannot be read", async () => {
  const approval = { do: "review", pull: 0, inline: 0, draft: false, ...words, addressed: true };
  const look = [trap("any", "server-error-after", 3), { do: "webhook", age: 1 }];
  const steps = [bind(1), poll, { do: "push", pull: 0 }, poll, approval, check("start"), ...look];
  const story = await play({ profile: "sessions", watched: "all", forge: "partial" }, steps);
  expect(story).toContain("HeadChecks: 200 [server-error-after]");
  expect(story).not.toContain("ready_to_merge");
});
