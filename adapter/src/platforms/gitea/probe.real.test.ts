import { MINUTE_MS } from "@homeward/base";
import { describe, expect, test } from "vitest";
import { forgeFor, sharedGitea, valueIn, watching } from "./gitea.fixture.ts";
import { CONFLICT_DOUBT_MS } from "./probe.ts";

const gitea = await sharedGitea({ subPath: "/git" });
const READY = { deliverToBoundSessions: true, prWatchEvents: ["ready_to_merge"] };

async function watchedPull(details = {}, settings = {}) {
  const repository = await gitea.newRepository(details);
  const pr = await repository.openPull(details);
  return { repository, pr, ...(await watching(gitea, pr, settings)) };
}

describe("finding a pull request", () => {
  test("a token that only reads is enough, on a server under a path, by either of its addresses", async () => {
    const { pr, subject } = await watchedPull({ owner: "acme", isPrivate: true });
    const { forge } = forgeFor({ ...gitea, baseUrl: `${gitea.baseUrl}/api/v1/` });

    expect(forge.host).toBe(`${new URL(gitea.baseUrl).host}/git`);
    expect(valueIn(await forge.signIn())).toBe("maintainer");
    expect(subject).toMatchObject({ url: pr.url, number: 1, author: { login: "maintainer" } });
  });

  test("a wrong token is rejected, and one that lacks a scope is told which", async () => {
    const wrong = await forgeFor({ ...gitea, token: "0".repeat(40) }).forge.signIn();
    const token = await gitea.issueToken(gitea.login, ["read:repository"]);

    expect(wrong).toMatchObject({ cause: "rejected" });
    expect(await forgeFor({ ...gitea, token }).forge.signIn()).toMatchObject({
      cause: "forbidden",
      message: expect.stringContaining("required=[read:user]"),
    });
  });

  test("it is followed through a rename, even when another repository takes the old name", async () => {
    const { repository, subject, probe } = await watchedPull();
    await repository.rename("gadgets");
    const renamed = { nodeId: subject.nodeId, repository: "maintainer/gadgets" };
    expect((await probe()).subject).toMatchObject(renamed);

    const other = await gitea.newRepository();
    await other.openPull({ title: "Another matter" });
    await other.rename(repository.fullName.split("/")[1]!);
    expect((await probe()).subject).toMatchObject({ ...renamed, title: "Retry uploads" });
  });

  test("without access it is missing, and it comes back with the access", async () => {
    const { repository, forge, subject, probe } = await watchedPull({
      owner: "acme",
      isPrivate: true,
    });
    await repository.revoke("maintainer");
    expect(await forge.probe([subject])[0]).toMatchObject({ cause: "missing" });

    await repository.grant("maintainer", "read");
    expect(await probe()).toMatchObject({ state: "open" });
  });
});

test("a push moves the head, and a merge is told from a close, even with the branch deleted", async () => {
  const { repository, pr, probe } = await watchedPull();
  const head = await pr.push();
  expect(await probe()).toMatchObject({ head, headCommittedAtMs: expect.any(Number) });

  await pr.close();
  expect(await probe()).toMatchObject({ state: "closed", closedAtMs: expect.any(Number) });
  await pr.reopen();
  expect(await probe()).toMatchObject({ state: "open", closedAtMs: undefined });
  await pr.merge();
  await gitea.as(gitea.login)("DELETE", `/repos/${repository.fullName}/branches/${pr.branch}`);
  expect(await probe()).toMatchObject({ state: "merged", head });
});

test("two comments in one second are two changes, and a quiet pull request comes to rest", async () => {
  const { pr, probe } = await watchedPull();
  const fingerprint = async () => (await probe()).fingerprints.comments;
  const seen = new Set();
  for (const number of [1, 2, 3, 4, 5]) {
    await pr.comment("reviewer", `Point ${number}`);
    seen.add(await fingerprint());
  }

  expect(seen.size).toBe(5);
  await expect.poll(async () => new Set([await fingerprint(), await fingerprint()]).size).toBe(1);
});

describe("conflicts", () => {
  test("a harmless push to the base makes an idle pull request unmergeable until it is read, and is no conflict", async () => {
    const { repository, raw, probe, skip } = await watchedPull();
    await expect.poll(probe).toMatchObject({ conflicting: false });
    await repository.moveBase();
    await expect.poll(() => raw("/pulls")).toMatchObject([{ mergeable: false }]);
    skip(MINUTE_MS);

    expect((await probe()).conflicting).toBeFalsy();
    await expect.poll(probe).toMatchObject({ conflicting: false });
  });

  test("a conflict counts once it has stood for a while on one head and one base, and ends with its fix", async () => {
    const { repository, pr, raw, probe, skip } = await watchedPull();
    await pr.conflict();
    await expect.poll(() => raw("/pulls")).toMatchObject([{ mergeable: false }]);
    expect((await probe()).conflicting).toBeUndefined();

    for (const move of [repository.moveBase, pr.push]) {
      skip(CONFLICT_DOUBT_MS);
      await move();
      expect((await probe()).conflicting).toBeUndefined();
    }
    skip(CONFLICT_DOUBT_MS);
    expect((await probe()).conflicting).toBe(true);

    await pr.resolveConflict();
    await expect.poll(probe).toMatchObject({ conflicting: false });
  });

  test("a draft is unmergeable however long it stands, and is no conflict", async () => {
    const { raw, probe, skip } = await watchedPull({ title: "WIP: Retry uploads" });
    await probe();
    skip(CONFLICT_DOUBT_MS);

    expect(await raw("/pulls/1")).toMatchObject({ mergeable: false });
    expect((await probe()).conflicting).toBeUndefined();
  });
});

describe("being ready to merge", () => {
  test("anyone can approve, but only a writer's approval counts", async () => {
    const { pr, probe } = await watchedPull({}, READY);
    await pr.review("passer-by", { verdict: "approved" });
    await expect.poll(probe).toMatchObject({ mergeAllowed: true, approved: false });

    await pr.review("reviewer", { verdict: "changes_requested", body: "Not yet." });
    expect(await probe()).toMatchObject({ mergeAllowed: false, approved: false });
    await pr.review("reviewer", { verdict: "approved" });
    expect(await probe()).toMatchObject({ mergeAllowed: true, approved: true });
  });

  test("a protected branch's approvals and required checks are waited for", async () => {
    const { repository, pr, raw, probe } = await watchedPull({ owner: "acme" }, READY);
    await gitea.as("acme")("POST", `/repos/${repository.fullName}/branch_protections`, {
      rule_name: "main",
      required_approvals: 1,
      enable_status_check: true,
      status_check_contexts: ["deploy*"],
    });
    await expect.poll(() => raw("/pulls/1")).toMatchObject({ mergeable: true });
    const review = await pr.review("reviewer", { verdict: "approved" });
    expect(await probe()).toMatchObject({ mergeAllowed: false });

    await pr.setStatus("deploy/preview", "success");
    expect(await probe()).toMatchObject({ mergeAllowed: true });
    await review.dismiss();
    expect(await probe()).toMatchObject({ mergeAllowed: false });
  });
});

test("it is behind only where a rule makes that stop the merge", async () => {
  const { repository, probe } = await watchedPull({}, { ...READY, prWatchEvents: ["behind_base"] });
  await repository.moveBase();
  await expect.poll(probe).toMatchObject({ behind: false, mergeAllowed: true });

  await gitea.as(gitea.login)("POST", `/repos/${repository.fullName}/branch_protections`, {
    rule_name: "main",
    block_on_outdated_branch: true,
  });
  await expect.poll(probe).toMatchObject({ behind: true, mergeAllowed: false });
});
