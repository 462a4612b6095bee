import { MINUTE_MS } from "@homeward/base";
import { describe, expect, test } from "vitest";
import { START_MS, scriptedGitHub, TOKEN } from "./scripted-github.fixture.ts";

const refusal = (status: number, message: string, headers = {}) =>
  Response.json({ message }, { status, headers });
const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(START_MS / 1000 + 600) };
const spentBriefly = { ...spent, "x-ratelimit-reset": String(START_MS / 1000 + 2) };
const SECONDARY = "You have exceeded a secondary rate limit";
const graphqlError = (type: string, status: number) =>
  Response.json({ errors: [{ type, message: "No" }] }, { status, headers: spent });

describe("rate limits", () => {
  test.each([
    ["a 429 with retry-after", () => refusal(429, "", { "retry-after": "120" }), 2],
    ["a 403 with retry-after", () => refusal(403, "", { "retry-after": "180" }), 3],
    ["a 403 with no quota left", () => refusal(403, "", spent), 10],
    ["a 403 that only says so", () => refusal(403, SECONDARY), 1],
    ["a secondary limit with no quota left", () => refusal(403, SECONDARY, spent), 10],
    ["a secondary limit just before a reset", () => refusal(403, SECONDARY, spentBriefly), 1],
    ["a 429 that is not JSON", () => new Response("Slow down", { status: 429 }), 1],
    ["RATE_LIMITED in a 200", () => graphqlError("RATE_LIMITED", 200), 10],
    ["RATE_LIMIT in a 403", () => graphqlError("RATE_LIMIT", 403), 10],
    ["an absurd retry-after", () => refusal(429, "", { "retry-after": "999999999" }), 24 * 60],
  ])(
    "after %s no request of any kind is sent until the wait is over",
    async (_, answer, minutes) => {
      const { api, clock, requests } = scriptedGitHub(answer);
      expect(await api.signIn()).toMatchObject({ cause: "limited" });

      clock.jump(minutes * MINUTE_MS - 1);
      expect(await api.signIn()).toMatchObject({ cause: "limited" });
      expect(await api.canWrite("acme/widgets", "reviewer")).toMatchObject({ cause: "limited" });
      expect(requests).toHaveLength(1);

      clock.jump(1);
      await api.signIn();
      expect(requests).toHaveLength(2);
    },
  );

  test("a limit that names no wait is waited out for twice as long each time", async () => {
    const { api, clock } = scriptedGitHub(() => refusal(429, ""));
    const ends = [];
    for (const minutes of [1, 2, 4]) {
      await api.signIn();
      ends.push((api.http.limits.limitedUntilMs()! - START_MS) / MINUTE_MS);
      clock.jump(minutes * MINUTE_MS);
    }

    expect(ends).toEqual([1, 3, 7]);
  });

  test("the answer that uses the last of a quota holds only requests of its own kind", async () => {
    const { api } = scriptedGitHub(({ url }) =>
      url.endsWith("/graphql")
        ? Response.json({ data: { viewer: { login: "maintainer" } } })
        : Response.json({ permission: "write" }, { headers: spent }),
    );

    expect(await api.canWrite("acme/widgets", "reviewer")).toEqual({ ok: true, value: true });
    expect(await api.canWrite("acme/widgets", "reviewer")).toMatchObject({ cause: "limited" });
    expect(await api.signIn()).toEqual({ ok: true, value: "maintainer" });
  });
});

test.each([
  [401, "Bad credentials", "rejected"],
  [403, "Must have push access to view collaborator permission.", "forbidden"],
  [404, "Not Found", "missing"],
  [500, "", "failed"],
  [200, "An object of another shape", "failed"],
])("a %i that says '%s' is %s, and holds nothing up", async (status, message, cause) => {
  const { api } = scriptedGitHub(() => refusal(status, message));

  expect(await api.canWrite("acme/widgets", "reviewer")).toMatchObject({ ok: false, cause });
  expect(api.http.limits.limitedUntilMs()).toBeUndefined();
});

test("GitHub's own full stop is not doubled", async () => {
  const { api } = scriptedGitHub(() => refusal(503, "No server is available."));
  expect(await api.signIn()).toMatchObject({
    message: "GitHub answered 503 No server is available.",
  });
});

test("an answer whose body stalls ends as a failure", async () => {
  const { api, clock, requests } = scriptedGitHub(() => new Response(new ReadableStream()));
  const answer = api.signIn();
  await expect.poll(() => requests).toHaveLength(1);
  await clock.advance(MINUTE_MS);

  expect(await answer).toMatchObject({ cause: "failed", message: expect.stringContaining("20 s") });
});

test("a rename is followed on GitHub's own host, and the token goes to no other", async () => {
  const moves: Record<string, string> = {
    old: "https://api.github.com/repos/acme/new/permission",
    away: "https://elsewhere.example/permission",
  };
  const { api, requests } = scriptedGitHub(({ url }) => {
    const location = moves[url.split("/")[5]!];
    return location ? Response.redirect(location, 301) : Response.json({ permission: "admin" });
  });

  expect(await api.canWrite("acme/old", "reviewer")).toEqual({ ok: true, value: true });
  expect(await api.canWrite("acme/away", "reviewer")).toMatchObject({ ok: false });
  expect(new Set(requests.map(({ url }) => new URL(url).host))).toEqual(
    new Set(["api.github.com"]),
  );
});

test("an error that quotes the request does not reveal the token", async () => {
  const { api } = scriptedGitHub(({ headers }) =>
    refusal(400, `Bad ${headers.get("authorization")}`),
  );

  expect(JSON.stringify(await api.signIn())).not.toContain(TOKEN);
});
