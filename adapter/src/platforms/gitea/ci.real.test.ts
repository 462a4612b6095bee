import { describe, expect, test } from "vitest";
import { sharedGitea, watching } from "./gitea.fixture.ts";
import { MAX_LOG_BYTES } from "./job-log.ts";

const gitea = await sharedGitea({ subPath: "/git" });

async function watchedPull(details = {}, send = fetch) {
  const repository = await gitea.newRepository(details);
  const pr = await repository.openPull();
  return { repository, pr, ...(await watching(gitea, pr, {}, send)) };
}

describe("commit statuses", () => {
  test("one failure among 56 contexts is found, though Gitea's own verdict is success", async () => {
    const { pr, raw, probe, checks } = await watchedPull();
    const commit = await pr.head();
    await pr.setStatus("the first", "failure", { commit });
    for (let number = 1; number <= 55; number++) {
      await pr.setStatus(`shard ${number}`, "success", { commit });
    }

    expect(await raw(`/commits/${commit}/status?limit=50`)).toMatchObject({ state: "success" });
    expect(await probe()).toMatchObject({ rollup: "failing" });
    expect(await checks()).toMatchObject({ verdict: "failing", failed: [{ name: "the first" }] });
  });

  test("each state has its verdict and moves the fingerprint, though not the pull request's time", async () => {
    const { pr, probe, checks } = await watchedPull();
    const first = await probe();
    expect(first.rollup).toBe("none");
    const fingerprints = new Set([first.fingerprints.checks]);
    const verdicts = {
      pending: "pending",
      error: "failing",
      warning: "passing",
      failure: "failing",
      skipped: "passing",
      success: "passing",
    };

    for (const [state, verdict] of Object.entries(verdicts)) {
      await pr.setStatus("build", state);
      expect([state, (await checks()).verdict]).toEqual([state, verdict]);
      fingerprints.add((await probe()).fingerprints.checks);
    }
    expect(fingerprints.size).toBe(7);
    expect((await probe()).updatedAtMs).toBe(first.updatedAtMs);
  });

  test("a failure says whether the base has it too, and another service's link is never opened", async () => {
    const asked: string[] = [];
    const { repository, pr, failures } = await watchedPull({}, (url, init) => {
      asked.push(`${url}`);
      return fetch(url, init);
    });
    const target_url = `${new URL(gitea.baseUrl).origin}/other-ci/actions/runs/1/jobs/0`;
    await pr.setStatus("audit", "failure", { commit: await repository.moveBase() });
    await pr.setStatus("audit", "failure", { target_url });

    expect(await failures()).toMatchObject([{ url: target_url, failsOnBase: true }]);
    expect(asked.filter((url) => !url.startsWith(`${gitea.baseUrl}/api/v1/`))).toEqual([]);
  });
});

describe("Actions", () => {
  test("a failed job comes with its own log and a whole link, though that holds neither id", async () => {
    await (await watchedPull({ withActions: true })).pr.finishJob(
      "test",
      "failure",
      "Error: not ours",
    );
    const { repository, pr, failures } = await watchedPull({ withActions: true, isPrivate: true });
    await pr.finishJob("lint", "success", "All is tidy.");
    await pr.finishJob("test", "failure", "npm test\nError: expected 3 retries");

    expect(await failures()).toMatchObject([
      {
        name: "CI / test (pull_request)",
        url: `${repository.url}/actions/runs/1/jobs/1`,
        logExcerpt: "npm test\nError: expected 3 retries",
      },
    ]);
  });

  test("a collaborator may not list runs, so gets the log only of a public repository", async () => {
    const { repository, pr, raw, failures } = await watchedPull({
      withActions: true,
      owner: "acme",
    });
    await repository.grant("maintainer", "admin");
    await pr.finishJob("lint", "failure", "Error: unused import");
    await expect(raw("/actions/runs")).rejects.toThrow("403");
    expect(await failures()).toMatchObject([{ logExcerpt: "Error: unused import" }]);

    await gitea.as("acme")("PATCH", `/repos/${repository.fullName}`, { private: true });
    expect(await failures()).toMatchObject([
      { name: "CI / lint (pull_request)", logExcerpt: undefined },
    ]);
  });

  test("a cancelled job reads as failed, and is neither a failure nor a pass", async () => {
    const { pr, raw, checks } = await watchedPull({ withActions: true });
    await pr.finishJob("lint", "skipped");
    await pr.finishJob("test", "cancelled");

    expect(await raw(`/commits/${await pr.head()}/status`)).toMatchObject({ state: "failure" });
    expect(await checks()).toMatchObject({ verdict: "pending", failed: [] });
  });

  test("a re-run that fails again between two probes is a change, and has the new log", async () => {
    const { pr, probe, failures } = await watchedPull({ withActions: true });
    await pr.finishJob("lint", "success");
    await pr.finishJob("test", "failure", "Error: the first time");
    const before = await probe();
    await pr.rerun(1);
    await pr.finishJob("test", "failure", "Error: the second time");

    expect((await probe()).fingerprints.checks).not.toBe(before.fingerprints.checks);
    expect(await failures()).toMatchObject([{ logExcerpt: "Error: the second time" }]);
  });

  test("what a job posts with its own token is a bot's", async () => {
    const { repository, pr, comments } = await watchedPull({ withActions: true });
    const authorization = `token ${await pr.startJob("lint")}`;
    await fetch(`${gitea.baseUrl}/api/v1/repos/${repository.fullName}/issues/1/comments`, {
      method: "POST",
      headers: { authorization, "content-type": "application/json" },
      body: JSON.stringify({ body: "Coverage fell." }),
    });

    expect(await comments()).toMatchObject([{ author: { login: "gitea-actions", isBot: true } }]);
  });

  test("a broken workflow file leaves no status, which is not a pass", async () => {
    const { pr, checks } = await watchedPull({ withActions: true });
    const broken = await pr.push({ ".gitea/workflows/ci.yml": "jobs: [\n" });
    expect(await checks()).toMatchObject({ head: broken, verdict: "none" });
  });

  test("of a long log only the end is downloaded", async () => {
    const lengths: number[] = [];
    const { pr, failures } = await watchedPull({ withActions: true }, async (url, init) => {
      const response = await fetch(url, init);
      if (`${url}`.endsWith("/logs")) lengths.push(Number(response.headers.get("content-length")));
      return response;
    });
    const noise = `${"compiling ".repeat(1000)}\n`.repeat(1000);
    await pr.finishJob("test", "failure", `${noise}Error: at the very end`);

    expect((await failures())[0]?.logExcerpt).toContain("Error: at the very end");
    expect(lengths).toEqual([MAX_LOG_BYTES]);
  });
});
