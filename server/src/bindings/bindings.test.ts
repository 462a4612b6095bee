import { expect, test } from "vitest";
import { prUrl, startDaemon } from "../testing/daemon.fixture.ts";

const urlsOf = (answer: { body: { prs: { url: string }[] } }) =>
  answer.body.prs.map((pr) => pr.url);

test("two spellings of a pull request are one binding, and one number in two repositories is two", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const respelled = "https://www.GitHub.com/Acme/Widgets/pull/7/files";
  const elsewhere = "https://gitlab.example/acme/widgets/-/merge_requests/7";

  await session.bind(7);
  await session.bind(7, prUrl(7, "acme/gears"));
  await session.bind(7, elsewhere);

  expect(urlsOf(await session.bind(7, respelled))).toEqual([
    prUrl(7, "acme/gears"),
    elsewhere,
    respelled,
  ]);
  await session.unbind(`${elsewhere}/`);
  expect(urlsOf(await session.unbind(prUrl(7)))).toEqual([prUrl(7, "acme/gears")]);
});

test("a dormant session can be bound, and readers hear of it", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.detach();

  await session.bind(7);

  expect(await session.transcript()).toMatchObject([
    { type: "session_metadata_updated", data: { prs: [{ number: 7 }] } },
  ]);
  expect(daemon.agents.running.size).toBe(0);
});

test.each([
  [7, "javascript:alert(1)", "http://"],
  [7, `${prUrl(7)}\nforged log line`, "control characters"],
  [7, `https://example.com/${"a".repeat(2048)}`, "2048"],
  [7, "https://", "http://"],
  [7, "https://[broken", "pr.url"],
  [0, prUrl(7), "pr.number"],
  [8, prUrl(7), "pr.number is 8, but pr.url is pull request 7"],
])(
  "bad pull request %# is refused with its cause, and changes nothing",
  async (number, url, cause) => {
    const daemon = await startDaemon();
    const session = await daemon.createSession();

    expect(await session.bind(number, url)).toMatchObject({
      status: 400,
      body: { code: "invalid_metadata", error: expect.stringContaining(cause) },
    });
    expect((await daemon.snapshot()).bindings).toEqual([]);
  },
);
