import { systemClock } from "@homeward/base";
import { type Gitea, type GiteaPull, startGitea } from "@homeward/testkit/gitea";
import { afterAll, expect } from "vitest";
import type { Answer } from "../../pulls/forge/answer.ts";
import { giteaSchema } from "./config.ts";
import { createGiteaForge } from "./forge.ts";

/** One real Gitea for the tests of a file. */
export async function sharedGitea(options?: Parameters<typeof startGitea>[0]) {
  const gitea = await startGitea(options);
  afterAll(() => gitea.close());
  return gitea;
}

/** The forge of a channel with these settings. `skip` moves its clock on. */
export function forgeFor(
  { baseUrl, token }: Pick<Gitea, "baseUrl" | "token">,
  settings = {},
  send = fetch,
) {
  let skippedMs = 0;
  const waits = new Map<string, number>();
  const clock = { ...systemClock, now: () => Date.now() + skippedMs };
  const config = giteaSchema.parse({ type: "gitea", baseUrl, token, ...settings });
  const forge = createGiteaForge(config, {
    fetch: send,
    clock,
    waits: {
      until: (scope) => (waits.get(scope)! > clock.now() ? waits.get(scope) : undefined),
      hold: (scope, untilMs) => void waits.set(scope, untilMs),
    },
  });
  function skip(ms: number) {
    skippedMs += ms;
  }
  return { forge, skip };
}

export function valueIn<Value>(answer: Answer<Value>): Value {
  expect(answer).toMatchObject({ ok: true });
  return (answer as { value: Value }).value;
}

/** What a channel can ask about the pull request, and `raw` for what Gitea itself answers. */
export async function watching(gitea: Gitea, pr: GiteaPull, settings = {}, send = fetch) {
  const { forge, skip } = forgeFor(gitea, settings, send);
  const repository = pr.url.split("/").slice(-4, -2).join("/");
  const subject = valueIn((await forge.findPulls([{ repository, number: pr.number }]))[0]!);
  const checks = async () => valueIn(await forge.checks(subject));
  return {
    forge,
    skip,
    subject,
    checks,
    probe: async () => valueIn(await forge.probe([subject])[0]!),
    comments: async (sinceMs = 0) => valueIn(await forge.comments(subject, sinceMs)),
    reviews: async (sinceMs = 0, known: string[] = []) =>
      valueIn(await forge.reviews(subject, sinceMs, (id) => known.includes(id))),
    failures: async () => forge.explainFailure(subject, await checks()),
    raw: (path: string, login = gitea.login) =>
      gitea.as(login)<never>("GET", `/repos/${repository}${path}`),
  };
}

/** Returns the start of a second that has just begun, so all that came before is older. */
export async function nextSecond() {
  const startMs = Math.ceil((Date.now() + 1) / 1000) * 1000;
  await expect.poll(Date.now).toBeGreaterThanOrEqual(startMs);
  return startMs;
}
