import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import {
  type GitLabStub,
  type StubMergeRequest,
  serveGitLabStub,
} from "@homeward/testkit/gitlab-stub";
import type { Harness } from "../harness/harness.ts";
import { settableClock, startWatching } from "../harness/simulation.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";

const MERGE_REQUESTS = 200;
const REQUESTS_AN_HOUR = 1000;
const USUAL_EVENTS = ["ci_failure", "merge_conflict", "head_change", "state_change"];

const SETTINGS = {
  "GitLab requests an hour": { prWatchEvents: USUAL_EVENTS },
  "The same, with ready_to_merge and publicReplies": {
    prWatchEvents: [...USUAL_EVENTS, "ready_to_merge"],
    publicReplies: true,
  },
};

/** What the stub is asked in one simulated hour of 60 polls, after the first look at each. */
export async function gitlabCost(harness: Harness): Promise<Findings> {
  const comparisons: Findings["comparisons"] = [];
  for (const [what, settings] of Object.entries(SETTINGS)) {
    const ours = await requestsInAnHour(harness, settings);
    comparisons.push({
      what,
      unit: "",
      ours,
      against: "limit",
      theirs: REQUESTS_AN_HOUR,
      target: atMost(1),
    });
  }
  return { comparisons };
}

async function requestsInAnHour(harness: Harness, settings: object): Promise<number> {
  await using opened = new AsyncDisposableStack();
  const clock = settableClock();
  const gitlab = await serveGitLabStub({ clock });
  opened.defer(gitlab.close);
  const { baseUrl, token, requests } = gitlab;
  const all = Array.from({ length: MERGE_REQUESTS }, (_, index) => openQuiet(gitlab, index));
  const channel = { type: "gitlab", baseUrl, token, deliverToBoundSessions: true, ...settings };
  const accounts = { gitlab: [{ url: baseUrl, token }] };
  const { pollAfter } = opened.use(await startWatching(harness, all, { clock, channel, accounts }));

  requests.length = 0;
  for (let passedMs = 0; passedMs < HOUR_MS; passedMs += MINUTE_MS) await pollAfter(MINUTE_MS);
  const hour = requests.splice(0);

  // A watch that had stopped would be cheap too.
  all.at(-1)?.pipeline().job("lint", "failed");
  const { prompts } = await pollAfter(MINUTE_MS);
  if (prompts.length !== 1) {
    throw new Error(`After the quiet hour, one failed job made ${prompts.length} prompts.`);
  }
  if (!hour.includes("query Bindings")) throw new Error("The daemon refreshed no binding.");
  return hour.length;
}

/** As it waits for a review: green, with one comment, and each in a project of its own. */
function openQuiet(gitlab: GitLabStub, index: number): StubMergeRequest {
  const mr = gitlab.project(`acme/tools/widgets-${index}`).openMergeRequest();
  const pipeline = mr.pipeline("MERGED_RESULT");
  for (const name of ["lint", "test"]) pipeline.job(name, "success");
  mr.comment("outsider", "Thank you for this.");
  return mr;
}
