import { networkError, type World } from "@homeward/conformance/world";
import { describe, expect, test } from "vitest";
import { followedPr, isPrompt, numbered, onlyPrompt, reasons } from "./story.fixture.ts";

const BOT = "coderabbitai[bot]";
const withBot = () => followedPr({ channel: { allowedBots: ["coderabbitai"] } });
const findingsIn = (text: string) => text.match(/Finding \d+\.|End \d+\./g) ?? [];
const all = (count: number) => numbered(count, (n) => [`Finding ${n}.`, `End ${n}.`]).flat();
const folded = (count: number, length: number) =>
  numbered(count, (n) => {
    const why = "It is so. ".repeat(length / 10);
    return `> <details>\n> <summary>Finding ${n}.</summary>\n>\n> ${why}End ${n}.\n>\n> </details>`;
  }).join("\n");

function fileNamedIn(world: World, prompt: string): string {
  return world.daemon.files.get(/in the file (\S+)/.exec(prompt)![1]!)!;
}

test("all 20 findings that a bot folds into a review of 19 KB are in the prompt, and its hidden state is not", async () => {
  const { world, pr, session } = await withBot();
  const body = folded(20, 880);
  pr.review(BOT, { body: `<!-- ${"c3RhdGU=".repeat(4000)} -->\n\n${body}` });
  await world.poll(2);

  expect(body.length).toBeGreaterThan(19_000);
  expect(findingsIn(onlyPrompt(session))).toEqual(all(20));
  expect(onlyPrompt(session)).not.toContain("c3RhdGU");
});

test("a longer review is whole in a file that the prompt names", async () => {
  const { world, pr, session } = await withBot();
  pr.review(BOT, { body: folded(50, 1000) });
  await world.poll(2);

  expect(onlyPrompt(session).length).toBeLessThanOrEqual(20_000);
  expect(findingsIn(fileNamedIn(world, onlyPrompt(session)))).toEqual(all(50));
});

test("one failed assertion is in the prompt, between 400 harmless errors and a coverage table, and the log is in a file", async () => {
  const { world, pr, session } = await followedPr();
  const lines = [
    "##[group]Run pytest",
    ...numbered(400, (n) => `ERROR pool: worker ${n.toString(36)} retries its connection`),
    "FAILED tests/test_sum.py::test_carry - AssertionError: 19 is not 20",
    ...numbered(120, (n) => `src/widgets/module_${n}.py      120     14    88%   12-19, 40-45`),
    "##[error]Process completed with exit code 1.",
  ];
  pr.failCheck("unit", { log: lines.join("\n") });
  await world.poll(3);

  expect(onlyPrompt(session)).toContain("test_carry - AssertionError: 19 is not 20");
  expect(fileNamedIn(world, onlyPrompt(session))).toContain(lines.join("\n"));
});

test("long reviews that arrive together keep to the hour's limit of prompts", async () => {
  const { world, pr, session } = await followedPr({ channel: { maxWakesPerHour: 1 } });
  const [otherPr, other] = [world.openPull(), await world.startSession()];
  await other.bind(otherPr);
  await world.poll(2);
  const bothAreWriting = Promise.withResolvers<void>();
  let writing = 0;
  world.intercept(async (request, next) => {
    if (!request.url.endsWith("/files")) return next(request);
    if (++writing === 2) bothAreWriting.resolve();
    return bothAreWriting.promise.then(() => next(request));
  });
  for (const each of [pr, otherPr]) each.review("reviewer", { body: folded(50, 1000) });
  await world.poll();

  expect([...session.received(), ...other.received()]).toHaveLength(1);
});

describe("with a daemon that cannot write a file", () => {
  async function longReview() {
    const story = await withBot();
    story.world.intercept(async (request, next) =>
      request.url.endsWith("/files") ? new Response(null, { status: 404 }) : next(request),
    );
    story.pr.review(BOT, { body: folded(50, 1000) });
    return story;
  }

  const MISHAPS = {
    "nothing goes wrong": (request, next) => next(request),
    "it is refused": () =>
      Response.json({ error: "Full", code: "prompt_queue_full" }, { status: 503 }),
    "it is lost on the way": () => Promise.reject(networkError("ECONNRESET")),
    "its answer is lost": (request, next) =>
      next(request).then(() => Promise.reject(networkError("ECONNRESET"))),
  };
  const cases = Object.keys(MISHAPS).flatMap((mishap) =>
    [1, 2, 3].map((part) => ({ mishap, part })),
  );

  test.each(cases)(
    "a review comes in parts, each once and in order, if at part $part $mishap and all restarts",
    async ({ mishap, part }) => {
      const { world, session } = await longReview();
      let sent = 0;
      world.intercept(async (request, next) =>
        isPrompt(request) && ++sent === part ? MISHAPS[mishap](request, next) : next(request),
      );
      await world.poll();
      await world.restart();
      await world.poll(4);

      const prompts = session.received();
      expect(prompts.map((text) => /^Part (\d) of 3/m.exec(text)?.[1])).toEqual(["1", "2", "3"]);
      expect(prompts.flatMap(findingsIn)).toEqual(all(50));
      expect(await reasons(world)).toEqual(["turn_ended"]);
    },
  );
});
