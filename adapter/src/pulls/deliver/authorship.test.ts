import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import type { Said } from "../kinds/comment.ts";
import { type Attribution, judgeAuthorship } from "./authorship.ts";
import { addressesAgent } from "./wake-count.ts";

function judge(target: Attribution, others: Attribution[], body = "Looks wrong.", minutes = 0) {
  const said = { kind: "comment", comment: { body } } as Said;
  const comment = { addressesAgent: addressesAgent(said), waitedMs: minutes * MINUTE_MS };
  return judgeAuthorship({ target, others }, comment);
}

test("a comment that any daemon's agent wrote is the agent's, even if it starts with /agent", () => {
  expect(judge("nobody", ["agent"], "/agent go on")).toBe("own_comment");
});

test("a daemon that cannot tell gets only comments that start with /agent", () => {
  expect(judge("cannot_tell", [])).toBe("own_login");
  expect(judge("cannot_tell", [], "/agents are good")).toBe("own_login");
  expect(judge("cannot_tell", [], "  /Agent\nfix it")).toBe("person");
});

test("a tool call that never ends holds a comment back for ten minutes only", () => {
  expect(judge("pending", [], undefined, 9)).toBe("authorship_unclear");
  expect(judge("pending", [], undefined, 10)).toBe("person");
});

test("nothing is decided while the session's own daemon cannot be asked", () => {
  expect(judge("unreachable", ["nobody"], undefined, 60)).toBe("session_unavailable");
});

test("/agent at the start of an inline comment counts, though its review has no body", () => {
  const review = { body: "", comments: [{ body: "/agent rename this" }] };
  expect(addressesAgent({ kind: "review", review } as Said)).toBe(true);
});
