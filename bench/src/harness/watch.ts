import type { Schemas } from "@homeward/sdk";
import type { GitHubStub, ServedGitHubStub, StubPull } from "@homeward/testkit/github-stub";
import { serveGitHubStub } from "@homeward/testkit/github-stub";
import { SEEDED_AGE_MS } from "./seed.ts";
import type { Api } from "./sessions.ts";
import { until } from "./until.ts";

export const WATCHED_PRS = 1000;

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

export function openQuietPulls(github: GitHubStub): StubPull[] {
  return Array.from({ length: WATCHED_PRS }, (_, index) => openQuietPull(github, index));
}

/** A stub on the real clock, whose pull requests are as old as seeded sessions. */
export async function serveQuietPulls(): Promise<{ github: ServedGitHubStub; pulls: StubPull[] }> {
  let behindMs = SEEDED_AGE_MS;
  const github = await serveGitHubStub({ clock: { now: () => Date.now() - behindMs } });
  const pulls = openQuietPulls(github);
  behindMs = 0;
  return { github, pulls };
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
