import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Said } from "../kinds/comment.ts";
import { type Draft, layOut } from "./layout.ts";
import { composeAlert, composeFeedback } from "./prompts.ts";
import { failedCheck, HEAD, inline, review, said, subject, words } from "./samples.fixture.ts";

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const draftOf = (item: Said) =>
  composeFeedback(words, { subject, head: HEAD, showTitle: true, said: [item] });
const withNoFile = (draft: Draft) => layOut(draft, async () => undefined);
const FENCE = /<(untrusted-\w+)>\n(.*?)\n<\/\1>/gs;
const quoted = (text: string) => [...text.matchAll(FENCE)].map((match) => match[2]).join("");

async function withFiles(draft: Draft) {
  const files: string[] = [];
  const prompts = await layOut(draft, async (text) => `/files/${files.push(text)}.txt`);
  expect(prompts).toHaveLength(1);
  return { prompt: prompts[0], files };
}

test("what fits a prompt is whole, and needs no file", async () => {
  const { prompt, files } = await withFiles(draftOf(said("x".repeat(19_000))));

  expect(prompt).toContain("x".repeat(19_000));
  expect(files).toEqual([]);
});

test("a long review gives up its diffs before any of its findings", async () => {
  const diffHunk = times(30, (n) => `+${"code ".repeat(10)}${n}`).join("\n");
  const comments = times(12, (n) => inline({ diffHunk, body: `${"why ".repeat(150)}end ${n}` }));
  const { prompt, files } = await withFiles(draftOf(review({ comments })));

  expect(prompt.match(/end \d+/g)).toHaveLength(12);
  expect(prompt).not.toContain(diffHunk);
  expect(prompt).toContain("in the file /files/1.txt");
  expect(files[0]).toMatch(/^\[Homeward\] UNTRUSTED/);
  expect(quoted(files[0]!)).toContain(diffHunk);
});

test("long findings each keep their start, and short ones stay whole", async () => {
  const comments = times(20, (n) => inline({ body: `Finding ${n}. ${"why ".repeat(n * 200)}` }));
  const { prompt } = await withFiles(draftOf(review({ comments })));

  expect(prompt.match(/Finding \d+/g)).toHaveLength(20);
  expect(prompt.length).toBeGreaterThan(19_000);
});

test("of a thousand huge comments the prompt counts what it lacks, and the file fits a daemon's limit", async () => {
  const comments = times(1000, () => inline({ body: "字".repeat(7000) }));
  const { prompt, files } = await withFiles(draftOf(review({ comments })));

  expect(prompt).toContain(`[Cut: ${1000 - prompt.match(/^Inline comment/gm)!.length} more items]`);
  expect(files[0]).toContain("Inline comment 1000 of 1000");
  expect(Buffer.byteLength(JSON.stringify(files[0]))).toBeLessThan(4 * 1024 * 1024);
  expect((await withNoFile(draftOf(review({ comments })))).length).toBeLessThanOrEqual(12);
});

test("five failures each show the best lines of their logs", async () => {
  const failures = times(5, (n) =>
    failedCheck({ logExcerpt: `${"noise\n".repeat(990)}cause ${n}`, logBrief: `cause ${n}` }),
  );
  const transition = { kind: "ci_failure", head: HEAD, failures, moreFailures: 0 } as const;
  const { prompt } = await withFiles(
    composeAlert(words, { subject, showDetails: true, transition }),
  );

  expect(prompt.match(/cause \d/g)).toHaveLength(5);
});

test("no prompt is over 20,000 characters, and every word is in the file or in some part, fenced", async () => {
  const body = fc
    .tuple(fc.constantFrom("§", "😀§", "§§§\n"), fc.integer({ min: 1, max: 7000 }))
    .map(([piece, length]) => piece.repeat(length));
  const marks = (text: string) => text.split("§").length - 1;
  const property = fc.asyncProperty(fc.array(body, { maxLength: 6 }), async (bodies) => {
    const draft = draftOf(review({ comments: bodies.map((each) => inline({ body: each })) }));
    const { prompt, files } = await withFiles(draft);
    const parts = await withNoFile(draft);

    for (const text of [prompt, ...parts]) {
      expect(text.length).toBeLessThanOrEqual(20_000);
      expect(text.replace(FENCE, "")).not.toContain("§");
      expect(text).not.toContain("\uFFFD");
    }
    expect(marks(quoted(files[0] ?? prompt))).toBe(marks(bodies.join("")));
    expect(marks(parts.map(quoted).join(""))).toBe(marks(bodies.join("")));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
