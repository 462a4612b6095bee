import { DatabaseSync } from "node:sqlite";
import { DAY_MS, MINUTE_MS, migrate, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { z } from "zod";
import { createWaits } from "../../channels/waits.ts";
import { MIGRATIONS } from "../../migrations.ts";
import { createBatches } from "./batches.ts";
import { createClient } from "./client.ts";

function clientOf(answer: (query: string) => Response, baseUrl = "https://example.com/lab") {
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const clock = { ...systemClock, now: () => 0 };
  const asked: string[] = [];
  const fetch = async (url, { body = "" }) => {
    asked.push(url);
    return answer(body);
  };
  const waits = createWaits("gitlab", database, clock);
  return { asked, client: createClient({ baseUrl, token: "a1b2c3" }, { fetch, clock, waits }) };
}

/** Asks for so many numbers, ten to a request. `refuse` sees those of each request. */
function numbersFrom(refuse: (numbers: number[]) => Response | undefined) {
  const { client, asked } = clientOf((body) => {
    const numbers = [...body.matchAll(/a\d+: n(\d+)/g)].map(([, digits]) => Number(digits));
    const data = Object.fromEntries(numbers.map((number, index) => [`a${index}`, number]));
    return refuse(numbers) ?? Response.json({ data });
  });
  const ask = createBatches(client, { name: "N", fragments: "", complexity: 24, shape: z.int() });
  const read = async (length: number) => {
    const answers = await Promise.all(ask(Array.from({ length }, (_, index) => `n${index}`)));
    return answers.map((answer) => (answer.ok ? answer.value : answer.cause));
  };
  return { read, asked };
}

test.each([
  ["300", 5 * MINUTE_MS],
  ["soon", MINUTE_MS],
  ["-5", MINUTE_MS],
  ["1000000000", DAY_MS],
])("a 429 with Retry-After: %s is a wait of %i ms", async (retryAfter, waitMs) => {
  const headers = { "Retry-After": retryAfter };
  const { client, asked } = clientOf(() => new Response("", { status: 429, headers }));

  expect(await client.user()).toMatchObject({ cause: "limited" });
  expect(await client.query("Q", "a")).toMatchObject({ cause: "limited" });
  expect(client.limitedUntilMs()).toBe(waitMs);
  expect(asked).toHaveLength(1);
});

test("a write follows no redirect, since it could then be made twice or elsewhere", async () => {
  const { client, asked } = clientOf(() =>
    Response.redirect("https://example.com/lab/api/v4/x", 307),
  );

  expect(await client.post("/projects/5/jobs/1/retry")).toMatchObject({ status: 307 });
  expect(asked).toHaveLength(1);
});

test("a query that is answered as a stranger's means that the token is no good", async () => {
  const { client } = clientOf(() => Response.json({ data: { currentUser: null, a: null } }));

  expect(await client.query("Q", "a")).toMatchObject({ cause: "rejected" });
});

test("a field that failed is not read as one that is empty, and spoils no other", async () => {
  const errors = [{ message: "Gitaly is down", path: ["a1", "headPipeline"] }];
  const { read } = numbersFrom(() => Response.json({ data: { a0: 0, a1: 1 }, errors }));

  expect(await read(2)).toEqual([0, "failed"]);
});

test("a server with a lower limit of complexity gets smaller batches from then on", async () => {
  const errors = [{ message: "Query has complexity of 300, which exceeds max complexity of 250" }];
  const { read, asked } = numbersFrom(({ length }) =>
    length > 5 ? Response.json({ errors }) : undefined,
  );

  expect(await read(30)).toEqual([...Array(30).keys()]);
  expect(asked.splice(0)).toHaveLength(7);
  await read(30);
  expect(asked).toHaveLength(6);
});

test("one that makes the server fail is found, and an outage is not searched for long", async () => {
  const broken = new Response("", { status: 500 });
  const poisoned = numbersFrom((numbers) => (numbers.includes(3) ? broken.clone() : undefined));
  const down = numbersFrom(() => broken.clone());

  expect(await poisoned.read(10)).toEqual([0, 1, 2, "failed", 4, 5, 6, 7, 8, 9]);
  await down.read(50);
  expect(down.asked).toHaveLength(15);
});

test.each([
  ["https://gitlab.com", "acme/tools/widgets", "acme/tools/widgets"],
  ["https://example.com/Lab/api/v4/", "lab/acme/widgets", "acme/widgets"],
  ["https://example.com/lab", "laboratory/widgets", "laboratory/widgets"],
])("at %s the repository %s is the project %s", (baseUrl, repository, project) => {
  expect(clientOf(() => new Response(), baseUrl).client.projectPath(repository)).toBe(project);
});
