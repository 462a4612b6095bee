import { expect, test } from "vitest";
import { atCommit, bind, check, play, poll, trap } from "./story.fixture.ts";

const close = { do: "close", pull: 0 };

test("a head's failure is told in the same look as an ejection from the merge queue", async () => {
  const queue = { do: "queue", pull: 0, reason: "failed_checks" };
  const steps = [bind(0), queue, queue, check("fail"), poll, { do: "push", pull: 0 }];
  expect((await play({}, steps)).match(/\(ci_failure on #1\)/g)).toHaveLength(2);
});

test("a closed pull request's rough verdict does not make its failure news again", async () => {
  const broken = [bind(0), check("pass"), check("break"), poll];
  const story = await play({ token: "fine-grained" }, [...broken, close, poll, close]);
  expect(story.match(/\(ci_failure on #1\)/g)).toHaveLength(1);
});

test("a failure is news again on a head that was green when it was pushed back to", async () => {
  const greenElsewhere = [check("pass"), { do: "push", pull: 0 }, check("pass"), poll];
  const back = [{ do: "push-back", pull: 0 }, poll, check("fail")];
  const story = await play({}, [bind(0), check("fail"), poll, ...greenElsewhere, ...back]);
  expect(story.match(/\(ci_failure on #1\) is delivered/g)).toHaveLength(2);
});

test.for([
  ["classic", 2],
  ["fine-grained", 3],
])(
  "a pass is told though CI looks as it did just before the failure was read: %s token",
  async ([token, skip]) => {
    const fails = { do: "meanwhile", skip, step: check("fail") };
    const steps = [bind(0), poll, check("pass"), fails, poll, check("pass"), poll];
    const story = await play({ token, watched: "all" }, steps);
    expect(story).toContain("HeadChecks: 200 [meanwhile]");
    expect(story).toContain("(ci_passed on #1) is delivered");
  },
);

test.for([
  ["classic", "start", trap("query", "null-rollup")],
  ["fine-grained", "break", trap("rest", "server-error")],
])(
  "a head that was green is not called ready to merge while the probe cannot see CI: %s token",
  async ([token, change, fault]) => {
    const steps = [bind(0), check("pass"), poll, check(change), fault, poll];
    expect(await play({ token, watched: "all" }, steps)).not.toContain("ready_to_merge");
  },
);

test("an alert goes again after the next one, if the failure of its turn could not be stored", async () => {
  const outage = [bind(0), poll, { do: "model", fault: "outage" }, { do: "push", pull: 0 }];
  const orders = [];
  for (const skip of [4, 5, 6]) {
    const fullDisk = atCommit("adapter", skip, "fail");
    const story = await play({}, [...outage, fullDisk, poll, check("fail")]);
    orders.push([...story.matchAll(/prompt \((\w+) .*: 202/g)].map(([, kind]) => kind).join());
  }
  expect(orders).toContain("head_change,ci_failure,head_change");
});
