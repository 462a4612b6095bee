import { test } from "vitest";
import { bind, play, poll } from "./story.fixture.ts";

test("a failed look at a pull request is no problem once nobody follows it", async () => {
  for (const skip of [0, 1, 2, 3, 4]) {
    const fullDisk = { do: "trap-commit", side: "adapter", skip, fate: "fail", again: false };
    await play({}, [bind(0), fullDisk, poll, { do: "archive", session: 0 }]);
  }
});
