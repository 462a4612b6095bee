import { expect, test } from "vitest";
import { atCommit, bind, comment, play, poll } from "./story.fixture.ts";

test.each(["fail", "crash-before", "crash-after"])(
  "a branch that the user takes while a turn's end is being stored is not the session's (%s)",
  async (fate) => {
    for (const skip of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) {
      const fault = atCommit("daemon", skip, fate, fate !== "fail");
      const steps = [bind(0), fault, { do: "type", session: 0 }, { do: "switch" }, comment, poll];
      expect(await play({}, steps)).toContain("is delivered");
    }
  },
);
