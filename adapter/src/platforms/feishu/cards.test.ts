import { expect, test } from "vitest";
import { partFor } from "../../chat/host.fixture.ts";
import { contentOf, feishuDialect } from "./cards.ts";

test("backticks in two items of a list do not pass off the tag between them as code", () => {
  expect(feishuDialect.fromMarkdown?.("- `a\n- <at id=all></at>\n- b`")).toBe(
    "- `a\n- &#60;at id=all>&#60;/at>\n- b`",
  );
});

test("a reply nested past the lexer's stack is shown whole, with no fold", () => {
  const part = partFor({ address: "" }, ">".repeat(4000));
  const { elements } = JSON.parse(contentOf(part, 500)).body;
  expect(elements).toEqual([{ tag: "markdown", content: part.text }]);
});
