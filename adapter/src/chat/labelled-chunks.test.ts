import * as fc from "fast-check";
import { Lexer } from "marked";
import { describe, expect, test } from "vitest";
import { gitlabDialect } from "../platforms/gitlab/public-lane/transport.ts";
import { telegramDialect } from "../platforms/telegram/dialect.ts";
import { parseTelegramHtml } from "../platforms/telegram/html.fixture.ts";
import { type Dialect, markdownDialect } from "./outbox/dialect.ts";
import { shownMarkdown } from "./outbox/markdown.fixture.ts";
import { render, sizeIn, type TextKind } from "./outbox/render.ts";
import { split } from "./outbox/split.ts";
import { labelOf } from "./tasks/label.ts";

const RUNS = { seed: 8, numRuns: 120 };
/** No generated text holds this, so counting it counts labels. */
const TASK = "Zq7_task";

const MARKUP = [
  ...[
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "    ",
    "\t",
    "```",
    "\n```\n",
    "\n```ts\n",
    "\n~~~\n",
    "`",
    "**",
    "*",
    "_",
    "~~",
  ],
  ...[
    "\n> ",
    "\n- ",
    "\n1. ",
    "\n  - ",
    "\n- [x] ",
    "\n# ",
    "\n---\n",
    "\n| a | b |\n|---|---|\n| c | d |\n",
    "\\",
  ],
  ...[
    "[",
    "]",
    "[link](https://example.com/?a=1&b=2)",
    "[x](javascript:y)",
    "![alt](https://example.com/i)",
  ],
  ...[
    "<",
    ">",
    "&",
    '"',
    "<b>",
    "</b>",
    "&amp;",
    "<!--",
    "\n/merge\n",
    "👩‍👩‍👧",
    "e\u0301",
    "\u202e",
    "·",
  ],
];
const fragment = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...MARKUP) },
  { weight: 3, arbitrary: fc.lorem({ maxCount: 8 }) },
  { weight: 2, arbitrary: fc.string({ unit: "binary", maxLength: 12 }) },
  {
    weight: 1,
    arbitrary: fc
      .tuple(fc.constantFrom("x", "&", "語", "🙂"), fc.nat(900))
      .map(([unit, n]) => unit.repeat(n)),
  },
);
const textOf = (maxLength: number) =>
  fc.array(fragment, { maxLength, size: "max" }).map((all) => all.join(""));
const replies = fc.record({
  text: textOf(60),
  name: textOf(4),
  direct: fc.boolean(),
  kind: fc.constantFrom<TextKind>("markdown", "markdown", "notice"),
});

const resized = (dialect: Dialect, size: number): Dialect => ({
  ...dialect,
  limit: { ...dialect.limit, size },
});
const plainDialect: Dialect = { limit: { size: 500, unit: "bytes" }, escape: (text) => text };

/** Smaller limits than the real ones make for many more cuts in the same time. */
const PLATFORMS = [
  { name: "Telegram", dialect: telegramDialect, show: parseTelegramHtml },
  { name: "Telegram, cut often", dialect: resized(telegramDialect, 500), show: parseTelegramHtml },
  { name: "GitHub", dialect: markdownDialect(500), show: shownMarkdown },
  { name: "GitLab", dialect: resized(gitlabDialect, 500), show: shownMarkdown },
  { name: "plain text, measured in bytes", dialect: plainDialect, show: (text: string) => text },
];

function isWithin(part: string, whole: string) {
  let found = 0;
  for (const unit of whole.split("")) if (unit === part[found]) found++;
  return found === part.length;
}

const unspaced = (text: string) => text.replace(/\s/g, "");
const words = (text: string) => text.replace(/[^\p{L}\p{N}\p{Emoji_Presentation}]/gu, "");

describe.each(PLATFORMS)("for any text and any sender's name, on $name", ({ dialect, show }) => {
  test("each chunk is labelled once, fits, is well formed, and no text is lost", async () => {
    const property = fc.property(replies, ({ text, name, direct, kind }) => {
      const label = labelOf(TASK, { sender: { id: "42", name }, direct });
      const whole = { body: text, kind, label, markerId: "marker.1" };
      const bodies = split(dialect, whole)!;
      const markup = bodies.map((body) => render(dialect, { ...whole, body }, "markup"));
      const plain = bodies.map((body) => render(dialect, { ...whole, body }, "plain"));

      for (const chunk of [...markup, ...plain]) {
        expect(sizeIn(dialect, chunk)).toBeLessThanOrEqual(dialect.limit.size);
        expect(chunk.isWellFormed()).toBe(true);
      }
      for (const shown of [...markup.map(show), ...plain]) {
        expect(shown.slice(0, label.length)).toBe(label);
        expect(shown.split(TASK)).toHaveLength(2);
      }
      // Only code fences may be added to the raw text, and only markup taken from it.
      expect(isWithin(unspaced(text), bodies.join(""))).toBe(true);
      const prefixLength = dialect.escape(label).length;
      const sent = markup.map((chunk) => chunk.slice(prefixLength)).join("");
      const inAttributes = (sent.match(/(?<=(?:href="|language-))[^"]*/g) ?? []).join("");
      const letters = (all: string) => [...words(all)].sort().join("");
      const carried =
        dialect.fromMarkdown === telegramDialect.fromMarkdown ? show(sent) + inAttributes : sent;
      expect(isWithin(letters(text), letters(carried))).toBe(true);
      const hasFences = kind === "markdown" && dialect.fromMarkdown && /```|~~~/.test(text);
      if (!hasFences) expect(unspaced(bodies.join(""))).toBe(unspaced(text));
    });
    await fc.assert(property, RUNS);
  });
});

test("a code block that is split is closed in each chunk, and keeps its language and lines", async () => {
  const dialect = markdownDialect(500);
  const lines = fc.array(fc.lorem({ maxCount: 6 }), { minLength: 60, maxLength: 120 });
  const property = fc.property(lines, (code) => {
    const whole = {
      body: `\`\`\`ts\n${code.join("\n")}\n\`\`\``,
      kind: "markdown",
      label: "[a]",
      markerId: "m",
    } as const;
    const chunks = split(dialect, whole)!.map((body) =>
      Lexer.lex(render(dialect, { ...whole, body }, "markup")),
    );

    for (const tokens of chunks) {
      const blocks = tokens.filter(({ type }) => type !== "space");
      expect(blocks).toMatchObject([
        { type: "paragraph" },
        { type: "code", lang: "ts" },
        { type: "html" },
      ]);
    }
    const shown = chunks
      .flat()
      .flatMap((token) => (token.type === "code" ? token.text.split("\n") : []));
    expect(shown).toEqual(code);
  });
  await fc.assert(property, RUNS);
});

test("a code block whose opening line is too long to repeat is reopened without it", () => {
  const opening = '```ts title="packages/widgets/src/parser/cache.ts"';
  const body = `${opening}\n${"cache.clear();\n".repeat(50)}\`\`\`\nThat is all.`;
  const [, last = ""] = split(markdownDialect(500), { body, kind: "markdown" }) ?? [];
  expect([...Lexer.lex(last)]).toMatchObject([{ type: "code" }, { text: "That is all." }]);
});
