import { HOUR_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type {
  GitHubStub,
  ServedGitHubStub,
  StubPull,
  Webhook,
} from "@homeward/testkit/github-stub";
import { serveGitHubStub, signWebhook } from "@homeward/testkit/github-stub";
import { type Client, TOKEN } from "./client.ts";
import type { Api } from "./sessions.ts";
import { until } from "./until.ts";

const WATCHED_PRS = 1000;

const REPOSITORIES = 10;

/** A pull request as it waits for a review: green, free of conflicts, with one comment. */
export function openQuietPull(github: GitHubStub, index: number): StubPull {
  const pull = github.repository(`acme/widgets-${index % REPOSITORIES}`).openPull();
  pull.passCheck("lint");
  pull.passCheck("test");
  pull.comment("outsider", "Thank you for this.");
  pull.computeMergeability();
  return pull;
}

export function openQuietPulls(github: GitHubStub, count: number = WATCHED_PRS): StubPull[] {
  return Array.from({ length: count }, (_, index) => openQuietPull(github, index));
}

/** A stub on the real clock, whose pull requests were touched an hour ago, so each poll asks about all. */
export async function serveQuietPulls(
  count: number = WATCHED_PRS,
): Promise<{ github: ServedGitHubStub; pulls: StubPull[] }> {
  let behindMs = HOUR_MS;
  const github = await serveGitHubStub({ clock: { now: () => Date.now() - behindMs } });
  const pulls = openQuietPulls(github, count);
  behindMs = 0;
  return { github, pulls };
}

/** Signs the stub's latest webhook, and gives the function that sends it. */
export async function signLatestWebhook(
  github: GitHubStub,
  hook: Client,
): Promise<() => Promise<void>> {
  const receiver = { url: "http://127.0.0.1/", secret: TOKEN };
  const request = await signWebhook(github.webhooks.pop() as Webhook, receiver);
  const [body, headers] = [await request.text(), Object.fromEntries(request.headers)];
  return () => hook.send("POST", "/", body, headers);
}

/** Waits for a channel's first poll, and checks that it watches every pull request. */
export async function untilWatching(api: Api, count: number = WATCHED_PRS): Promise<void> {
  const status = (): Promise<Schemas["ChannelsStatus"]> => api.send("GET", "/channels");
  await until("the first poll", async () => (await status()).channels[0]?.lastPollAt !== undefined);
  const { channels, prs } = await status();
  const problems = channels.flatMap((channel) => channel.problems);
  if (problems.length > 0) throw new Error(`The channel reports: ${problems.join(" ")}`);
  if (prs.length !== count) {
    throw new Error(`The channel watches ${prs.length} of ${count} pull requests.`);
  }
}
