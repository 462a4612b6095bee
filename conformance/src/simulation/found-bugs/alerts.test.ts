import { expect, test } from "vitest";
import { bind, check, play, poll, trap } from "./story.fixture.ts";

const close = { do: "close", pull: 0 };

test("a head's failure is told in the same look as an ejection from the merge queue", async () => {
  const queue = { do: "queue", pull: 0, reason: "failed_checks" };
  const steps = [bind(0), queue, queue, check("fail"), poll, { do: "push", pull: 0 }];
  expect((await play({}, steps)).match(/\(ci_failure on #1\)/g)).toHaveLength(2);
});
