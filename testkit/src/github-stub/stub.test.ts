import { createRequire } from "node:module";
import { verify } from "@octokit/webhooks-methods";
import { describe, expect, test } from "vitest";
import { applyRecorded, createGitHubStub, serveGitHubStub, signWebhook } from "./index.ts";

const PROBE = `query Watch($ids: [ID!]!) {
  rateLimit { cost remaining }
  nodes(ids: $ids) {
    ... on PullRequest {
      id url state isDraft updatedAt headRefOid mergeable totalCommentsCount
      comments(last: 1) { totalCount nodes { id author { __typename login } } }
      reviews(last: 1) { totalCount nodes { state submittedAt } }
      statusCheckRollup {
        state
        contexts(first: 1) { nodes { __typename } checkRunCountsByState { state count } }
      }
    }
  }
}`;

function setUp(options = {}) {
  const time = { nowMs: Date.UTC(2027, 0, 1) };
  const github = createGitHubStub({ clock: { now: () => time.nowMs }, ...options });
  const repository = github.repository();
  const pr = repository.openPull();
  const send = (url, init = {}, token = github.token) =>
    github.fetch(url, { ...init, headers: { authorization: `token ${token}`, ...init.headers } });
  const rest = (path, init, token) => send(github.baseUrl + path, init, token);
  const graphql = async (query, variables, token) => {
    const body = JSON.stringify({ query, variables });
    return (await send(github.graphqlUrl, { method: "POST", body }, token)).json();
  };
  const probe = async (token) => (await graphql(PROBE, { ids: [pr.nodeId] }, token)).data.nodes[0];
  return { time, github, repository, pr, rest, graphql, probe };
}

const post = (body) => ({ method: "POST", body: JSON.stringify({ body }) });

describe("GraphQL", () => {
  test("a query that GitHub's schema refuses gets errors and no data", async () => {
    const answer = await setUp().graphql("{ viewer { nickname } }");
    expect(answer.data).toBeUndefined();
    expect(answer.errors[0].message).toContain("nickname");
  });

  test.each([
    ["", "MISSING_PAGINATION_BOUNDARIES"],
    ["(first: 101)", "EXCESSIVE_PAGINATION"],
  ])("a page of size '%s' is refused", async (size, type) => {
    const query = `{ repository(owner: "acme", name: "widgets") { pullRequests${size} { nodes { id } } } }`;
    expect((await setUp().graphql(query)).errors[0].type).toBe(type);
  });

  test("the probe costs one point for 40 pull requests, and three for 100", async () => {
    const { graphql, pr } = setUp();
    const cost = async (count) =>
      (await graphql(PROBE, { ids: Array(count).fill(pr.nodeId) })).data.rateLimit;
    expect(await cost(40)).toEqual({ cost: 1, remaining: 4999 });
    expect(await cost(100)).toEqual({ cost: 3, remaining: 4996 });
  });

  test("mergeability is unknown to the first reader, and again after the base moves", async () => {
    const { pr, repository, probe, time } = setUp();
    pr.conflict();
    expect((await probe()).mergeable).toBe("UNKNOWN");
    time.nowMs += 1000;
    expect((await probe()).mergeable).toBe("CONFLICTING");
    repository.moveBase();
    expect((await probe()).mergeable).toBe("UNKNOWN");
  });

  test("the rollup keeps a superseded run's failure, which the history does not count", async () => {
    const { pr, probe, github } = setUp();
    pr.failCheck("lint");
    pr.startWorkflowRun();
    pr.passCheck("lint");
    expect((await probe()).statusCheckRollup.state).toBe("FAILURE");
    const sighting = { fact: "rollup", head: pr.head, verdict: "passing" };
    expect(github.exchanges[0].shown).toContainEqual(sighting);
  });

  test("a re-run replaces its entry, and a broken workflow leaves none", async () => {
    const { pr, probe } = setUp();
    pr.breakWorkflow("Deploy");
    expect((await probe()).statusCheckRollup).toBeNull();
    pr.failCheck("lint");
    pr.passCheck("lint");
    const { contexts } = (await probe()).statusCheckRollup;
    expect(contexts.checkRunCountsByState).toEqual([{ state: "SUCCESS", count: 1 }]);
  });

  test("only its author's token sees a pending review", async () => {
    const { pr, probe, github } = setUp();
    pr.draftReview("reviewer", { comments: [{ body: "Not yet" }] });
    expect((await probe()).reviews.totalCount).toBe(0);
    const own = await probe(github.issueToken("reviewer", "classic"));
    expect(own.reviews.nodes).toEqual([{ state: "PENDING", submittedAt: null }]);
  });

  test("a heavy batch times out, and partial data comes with errors", async () => {
    const { github, graphql, repository, pr } = setUp();
    github.timeOutAbove(1);
    await graphql(PROBE, { ids: [pr.nodeId, repository.openPull().nodeId] });
    expect(github.exchanges[0]).toMatchObject({ status: 502, shown: [] });
    github.fail({ kind: "partial" });
    const answer = await graphql(PROBE, { ids: [pr.nodeId] });
    expect(answer).toMatchObject({ data: { nodes: [null] }, errors: [{ type: "INTERNAL" }] });
  });
});

describe("REST", () => {
  const comments = "/repos/acme/widgets/issues/1/comments";

  test("a bot is spelled one way in REST and another in GraphQL", async () => {
    const { pr, probe, rest } = setUp();
    pr.comment("linter[bot]", "Two findings");
    expect((await probe()).comments.nodes[0].author).toEqual({
      __typename: "Bot",
      login: "linter",
    });
    expect((await (await rest(comments)).json())[0].user.login).toBe("linter[bot]");
  });

  test("an edited comment comes again under `since`", async () => {
    const { pr, rest, time } = setUp();
    const comment = pr.comment("reviewer", "First");
    time.nowMs += 5000;
    const since = `${comments}?since=${new Date(time.nowMs).toISOString()}`;
    expect(await (await rest(since)).json()).toEqual([]);
    comment.edit("Second");
    expect(await (await rest(since)).json()).toMatchObject([{ body: "Second" }]);
  });

  test("a former name redirects reads and writes, and lost access looks like 404", async () => {
    const { repository, rest, github, pr } = setUp();
    repository.rename("acme/gadgets");
    await rest(comments, post("Hello"));
    await rest(comments);
    repository.loseAccess();
    await rest(comments);
    expect(github.exchanges.map(({ status }) => status)).toEqual([307, 201, 301, 200, 404]);
    expect(pr.posted()).toEqual(["Hello"]);
  });

  test("a post can land although it is answered with 502, and a long one gets 422", async () => {
    const { github, rest, pr } = setUp();
    github.fail({ kind: "status", status: 502, landed: true });
    expect((await rest(comments, post("Hello"))).status).toBe(502);
    expect((await rest(comments, post("x".repeat(65_537)))).status).toBe(422);
    expect(pr.posted()).toEqual(["Hello"]);
  });

  test("a fine-grained token reads jobs and the rollup, but no check run or notification", async () => {
    const { pr, rest, probe } = setUp({ tokenKind: "fine-grained" });
    const job = pr.failCheck("lint");
    expect((await rest(`/repos/acme/widgets/actions/jobs/${job.id}`)).status).toBe(200);
    expect((await rest(`/repos/acme/widgets/commits/${pr.head}/check-runs`)).status).toBe(403);
    expect((await rest("/notifications")).status).toBe(403);
    const rollup = { state: "FAILURE", contexts: { nodes: [null] } };
    expect((await probe()).statusCheckRollup).toMatchObject(rollup);
  });

  test("a caller who cannot push cannot read anyone's permission", async () => {
    const { repository, rest } = setUp();
    const path = "/repos/acme/widgets/collaborators/reviewer/permission";
    expect((await (await rest(path)).json()).permission).toBe("write");
    repository.grant("maintainer", "read");
    expect((await rest(path)).status).toBe(403);
  });

  test("own activity notifies nobody, a mention sticks, and a 304 is free", async () => {
    const { pr, rest, github } = setUp();
    pr.comment("maintainer", "Note to self");
    expect(github.notifications).toEqual([]);
    pr.comment("reviewer", "@maintainer look");
    pr.comment("reviewer", "Never mind");
    const first = await rest("/notifications");
    expect(await first.json()).toMatchObject([{ reason: "mention" }]);
    await rest("/notifications", {
      headers: { "if-modified-since": first.headers.get("last-modified") },
    });
    expect(github.exchanges.at(-1)).toMatchObject({ status: 304, cost: 0 });
  });
});

describe("limits", () => {
  test("a spent quota refuses GraphQL inside a 200 until its reset", async () => {
    const { github, graphql, rest, time } = setUp();
    github.limit({ form: "quota", resource: "graphql", waitMs: 90_000 });
    expect((await graphql("{ viewer { login } }")).errors[0].type).toBe("RATE_LIMITED");
    expect((await rest("/user")).status).toBe(200);
    time.nowMs += 90_000;
    expect((await graphql("{ viewer { login } }")).data.viewer.login).toBe("maintainer");
  });

  test("the 81st write in a minute is told when to retry", async () => {
    const { rest } = setUp();
    const write = () => rest("/repos/acme/widgets/issues/1/comments", post("Again"));
    for (let count = 0; count < 80; count += 1) expect((await write()).status).toBe(201);
    expect((await write()).headers.get("retry-after")).toBe("60");
  });
});

test("on loopback a job's log streams from another host, which gets no token", async () => {
  const github = await serveGitHubStub({ clock: Date });
  const job = github
    .repository()
    .openPull()
    .failCheck("lint", { log: () => ["one\n", "two\n"] });
  const response = await fetch(`${github.baseUrl}/repos/acme/widgets/actions/jobs/${job.id}/logs`, {
    headers: { authorization: `Bearer ${github.token}` },
  });
  expect(await response.text()).toBe("one\ntwo\n");
  expect(github.exchanges[1].resource).toBe("logs");
  expect(github.exchanges[1].headers.has("authorization")).toBe(false);
  await github.close();
});

test("a fork's check webhook is signed, and names the head but no pull request", async () => {
  const { github, repository } = setUp();
  const pr = repository.openPull({ from: repository.fork("outsider") });
  pr.failCheck("lint");
  const request = await signWebhook(github.webhooks.at(-1), { url: "http://hook/", secret: "s" });
  const body = await request.text();
  expect(await verify("s", body, request.headers.get("x-hub-signature-256"))).toBe(true);
  expect(JSON.parse(body).check_run).toMatchObject({ head_sha: pr.head, pull_requests: [] });
});

test.each([
  "issue_comment",
  "pull_request_review",
  "pull_request_review_comment",
  "check_run",
  "workflow_job",
  "status",
])("every recorded %s payload can be made to happen", (event) => {
  const recordings = createRequire(import.meta.url)("@octokit/webhooks-examples");
  const { examples } = recordings.find(({ name }) => name === event);
  const { github, pr } = setUp();
  for (const payload of examples) applyRecorded(pr, event, payload);
  expect(github.happenings).toHaveLength(1 + examples.length);
});
