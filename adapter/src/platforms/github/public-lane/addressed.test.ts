import { expect, test } from "vitest";
import { mentions, withoutMention } from "./addressed.ts";

test.each([
  "@maintainer please look",
  "Thanks, @Maintainer.",
  "(@maintainer)",
  "> an earlier remark\r\n\r\n@maintainer?",
  "```\ncode\n```\n@maintainer",
  "请看一下@maintainer，谢谢",
])("%j mentions the maintainer", (body) => {
  expect(mentions(body, "maintainer")).toBe(true);
});

test.each([
  "@maintainers",
  "@maintainer-bot",
  "@maintainer/reviewers",
  "mail@maintainer.example",
  "https://social.example/@maintainer",
  "Write `@maintainer` to ask.",
  "> @maintainer please look\n\nI agree.",
  "```yaml\nowner: @maintainer\n```",
  "```\nnever closed\n@maintainer",
])("%j does not", (body) => {
  expect(mentions(body, "maintainer")).toBe(false);
});

test("a command is what remains without our mention", () => {
  expect(withoutMention("@Maintainer /session new @reviewer", "maintainer")).toBe(
    "/session new @reviewer",
  );
});
