import { delimiter, dirname, join } from "node:path";
import { parsePrUrl, systemClock } from "@homeward/base";
import { createMachine } from "@homeward/server";
import { serveGitHubStub } from "@homeward/testkit/github-stub";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { describe, expect, onTestFinished, test } from "vitest";
import { cloneOf, installStandInGh } from "../user/checkout.fixture.ts";

/** The one host that gh speaks plain HTTP to, so that the stub can be its proxy. */
const HOST = "github.localhost";

function realGhEnvironment(folder, github) {
  return {
    PATH: dirname(process.env.REAL_GH) + delimiter + process.env.PATH,
    HOME: folder,
    GH_HOST: HOST,
    GH_TOKEN: github.token,
    HTTP_PROXY: github.baseUrl,
    HTTPS_PROXY: github.baseUrl,
  };
}

const programs = [
  { name: "the stand-in gh", environment: (...args) => installStandInGh(...args).env },
  ...(process.env.REAL_GH ? [{ name: "the real gh", environment: realGhEnvironment }] : []),
];

describe.each(programs)("$name", ({ environment }) => {
  async function begin({ fromFork = false } = {}) {
    const webUrl = `http://${HOST}`;
    const github = await serveGitHubStub({ clock: systemClock, as: "github.com", webUrl });
    onTestFinished(() => github.close());
    const folder = scratchFolder();
    const repository = github.repository("acme/widgets");
    const origin = fromFork ? repository.fork("maintainer") : repository;
    const place = { cwd: join(folder, "widgets") };
    const git = cloneOf(origin.url, place.cwd);
    if (fromFork) git("remote", "add", "upstream", `${repository.url}.git`);
    git("switch", "--create", "fix");
    git("push", "--set-upstream", "origin", "fix");
    const { gh } = createMachine({ env: environment(folder, github), worktreesFolder: folder });
    return { github, repository, origin, gh, place };
  }

  test("reports the quota that is left after a look-up of states", async () => {
    const { repository, gh, place } = await begin();
    const quotas = [];
    await gh.statuses(place, HOST, [parsePrUrl(repository.openPull().url)], (quota) =>
      quotas.push(quota),
    );
    expect(quotas).toEqual([
      { limit: 5000, remaining: expect.any(Number), resetAt: expect.any(Number) },
    ]);
  });

  test("creates a PR whose title and body stay text, and attributes it to the branch", async () => {
    const { repository, gh, place } = await begin();
    expect(await gh.currentPr(place)).toBeUndefined();

    const text = { title: "--help $(id)", body: "@file\n`id`" };
    const url = await gh.createPr(place, { ...text, head: "fix", draft: true });

    expect(repository.pulls()[0].model).toMatchObject({ ...text, isDraft: true });
    expect(await gh.currentPr(place)).toEqual({
      number: 1,
      url,
      state: "open",
      headBranch: "fix",
      headRepository: "acme/widgets",
      createdAt: expect.any(Number),
    });
    await expect(gh.createPr(place, { ...text, head: "fix", draft: false })).rejects.toThrow(
      `a pull request for branch "fix" into branch "main" already exists:\n${url}`,
    );
  });

  test("in a fork, takes the parent for the base and tells same-named branches apart", async () => {
    const { repository, origin, gh, place } = await begin({ fromFork: true });
    repository.openPull({ branch: "fix", from: repository.fork("outsider") });
    expect(await gh.currentPr(place)).toBeUndefined();

    const url = await gh.createPr(place, {
      title: "Fix",
      body: "",
      head: "maintainer:fix",
      draft: false,
    });

    expect(await gh.currentPr(place)).toMatchObject({ url, headRepository: "maintainer/widgets" });
    const heads = (await gh.openPrsFrom(place, "fix")).map((pr) => pr.headRepository);
    expect(heads.sort()).toEqual(["maintainer/widgets", "outsider/widgets"]);
    expect(await gh.repository(place)).toMatchObject({
      url: repository.url,
      parent: undefined,
      defaultBranch: "main",
    });
    expect((await gh.repository(place, origin.url)).parent.url).toBe(repository.url);
  });

  test("reads states and linked issues, though one of the PRs does not exist", async () => {
    const { repository, gh, place } = await begin();
    const issue = repository.openIssue();
    const pr = repository.openPull({ branch: "fix", body: `Fixes #${issue.number}` });
    pr.merge();
    const address = parsePrUrl(pr.url);

    expect(await gh.statuses(place, HOST, [{ ...address, number: 99 }, address])).toEqual([
      undefined,
      {
        url: pr.url,
        state: "merged",
        headBranch: "fix",
        issues: [{ number: issue.number, url: issue.url, state: "open" }],
      },
    ]);
  });

  test("fails when its token is rejected, where an empty answer would mislead", async () => {
    const { github, repository, gh, place } = await begin();
    const address = parsePrUrl(repository.openPull().url);
    github.revokeToken(github.token);

    await expect(gh.currentPr(place)).rejects.toThrow(/401/);
    await expect(gh.statuses(place, HOST, [address])).rejects.toThrow(/401/);
  });
});
