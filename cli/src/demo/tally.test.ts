import { expect, test } from "vitest";
import { OUTSIDER_COMMENT, SIGNS, TASK } from "./script.ts";
import { tally } from "./tally.ts";

const AS_TOLD = [TASK, ...Object.values(SIGNS)];

test.each([
  ["a repeat", [...AS_TOLD, SIGNS.comment], [], { duplicated: 1, deliveredOnce: 4 }],
  ["a loss", AS_TOLD.slice(0, -1), [], { lost: 1, deliveredOnce: 4 }],
  ["a refused sender's words", [`${TASK} ${OUTSIDER_COMMENT}`, ...AS_TOLD], [], { unwanted: 1 }],
  ["a prompt from nowhere", [...AS_TOLD, "Hello?"], [], { unwanted: 1 }],
  ["a post to GitHub", AS_TOLD, ["Done."], { postedToGitHub: 1 }],
])("%s fails the demo", (_, prompts, posted, counts) => {
  expect(tally(prompts, posted)).toMatchObject({ ok: false, counts });
});
