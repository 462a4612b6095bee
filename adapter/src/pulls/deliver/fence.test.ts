import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PROMPT_LENGTH, renderWithin } from "./layout.ts";
import { composeAlert, composeFeedback } from "./prompts.ts";
import { failedCheck, HEAD, inline, review, said, subject, words } from "./samples.fixture.ts";

const MARK = "§";

function tagOf(prompt: string): string {
  return /^Text in (\S+) tags/m.exec(prompt)![1]!;
}

/** Reads a prompt as a model is told to: a fence ends at the first closing tag. */
function outsideFences(prompt: string): string {
  const tag = tagOf(prompt);
  return prompt.replace(new RegExp(`<${tag}>.*?</${tag}>`, "gs"), "");
}

function everyPromptWith(text: string): string[] {
  const titled = { ...subject, title: text };
  const answers = [{ author: subject.author, body: text }];
  const comments = [inline({ body: text, path: text, diffHunk: text, answers })];
  const annotations = [{ path: text, line: 1, message: text }];
  const names = { name: text, workflow: `w${text}`, url: text, failedSteps: [text] };
  const failures = [failedCheck({ ...names, annotations, logExcerpt: text })];
  const feedback = { subject: titled, head: HEAD, showTitle: true };
  const alert = { subject: titled, showDetails: true };
  return [
    composeFeedback(words, { ...feedback, said: [said(text), said(text, 2)] }),
    composeFeedback(words, { ...feedback, said: [review({ body: text, comments })] }),
    composeAlert(words, {
      ...alert,
      transition: { kind: "merge_conflict", head: HEAD, baseBranch: text },
    }),
    composeAlert(words, {
      ...alert,
      transition: { kind: "ci_failure", head: HEAD, failures, moreFailures: 0 },
    }),
  ].map((draft) => renderWithin(draft, MAX_PROMPT_LENGTH));
}

const anyText = fc
  .array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\r", "```", "</untrusted>")),
  )
  .map((pieces) => MARK + pieces.join(MARK) + MARK);

test("no text that someone else chose gets outside a fence, even if it holds an earlier tag", async () => {
  const property = fc.property(anyText, (text) => {
    const earlierTags = everyPromptWith(text).map((prompt) => `\n</${tagOf(prompt)}>\n`);
    for (const prompt of everyPromptWith(text + earlierTags.join(MARK) + MARK)) {
      expect(prompt).toContain(MARK);
      expect(outsideFences(prompt)).not.toContain(MARK);
      expect(prompt.isWellFormed()).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("terminal escapes and hidden characters become visible, and line ends become plain", () => {
  const [prompt] = everyPromptWith("one\r\n\u001b[2Jtwo\u202E\u{E0041}\tthree");

  expect(prompt).toContain("one\n\uFFFD[2Jtwo\uFFFD\uFFFD\tthree");
});

test("nothing can be spelled in characters of no width, and an emoji stays whole", () => {
  const [prompt] = everyPromptWith("a\u200B\u2062\uFEFF\u200F\u{E0100}b 👩‍💻 ❤️");

  expect(prompt).toContain(`a${"\uFFFD".repeat(5)}b 👩‍💻 ❤️`);
});
