import { startGitea } from "@homeward/testkit/gitea";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { afterAll, describe, expect, test } from "vitest";
import { giteaUser } from "../user/gitea-user.fixture.ts";
import { afterPoll } from "../user/github-user.fixture.ts";

const [gitea, underPath] = await Promise.all([startGitea(), startGitea({ subPath: "/git" })]);
afterAll(async () => void (await Promise.all([gitea.close(), underPath.close()])));

const COMMIT = "echo retry > retry.txt && git add . && git commit -qm Retry";
const PUSH = `git switch -qc retry && ${COMMIT} && git push -u origin HEAD`;
const shell = (command: string) => ({ kind: "shell", command }) as const;

/** With these `tea` has no login, so only the channel can say what the server is. */
const withoutTea = () => ({ env: { XDG_CONFIG_HOME: scratchFolder() } });

function beginSession({ agent, workspace }) {
  agent.addSession({ cwd: workspace, prompts: ["Hello."], updatedAt: "2025-01-01T00:00:00Z" });
}

describe("tea pr create", () => {
  test("binds what it opens, and the agent's own comments do not come back, though the user's do", async () => {
    const { agent, run, bound, repository, client } = await giteaUser(gitea);
    agent.on("Open it", shell(`${PUSH} && tea pr create --title Retry`));
    agent.on(
      "Please explain",
      shell("tea comment 1 Done < /dev/null"),
      shell("echo 'It backs off, and gives up after three tries.' | tea comment 1"),
    );
    await run(["run", "--no-worktree", "Open it."]);
    const pr = await repository.pull(1);
    await expect.poll(bound).toMatchObject([{ url: pr.url, source: "create", state: "open" }]);

    await pr.comment("maintainer", "Please explain.");
    const reasons = async () =>
      JSON.parse((await run(["events", "--json"])).stdout).events.map(({ reason }) => reason);
    await expect
      .poll(async () => (await reasons()).filter((reason) => reason === "own_comment"))
      .toHaveLength(2);
    await afterPoll(client());
    expect(agent.prompts()).toHaveLength(2);
  });

  test("binds through the login of tea when there is no channel, and status says that nothing watches", async () => {
    const { agent, run, bound, repository, config, configure } = await giteaUser(gitea);
    configure({ ...config, channels: {} });
    agent.on("Open it", shell(`${PUSH} && tea pulls c --title Retry | tail -3`));
    await run(["run", "--no-worktree", "Open it."]);

    await expect
      .poll(bound)
      .toMatchObject([{ url: `${repository.url}/pulls/1`, source: "create" }]);
    await expect.poll(async () => (await run(["status"])).stdout).toMatch(/no channel/i);
  });

  test("binds nothing when it fails, or when an older pull request's link is only printed", async () => {
    const { agent, run, bound, shell: inClone, repository } = await giteaUser(gitea);
    await inClone(`${PUSH} && tea pr create --title Retry`);
    const opened = Date.now();
    await expect.poll(Date.now).toBeGreaterThan(opened + 1000);
    const link = `echo ${repository.url}/pulls/1`;
    agent.on(
      "Open it",
      shell(`${link} && tea pr create --title Again`),
      shell(`tea pr create --title Again || ${link}`),
      shell(`${link} tea pr create`),
    );
    await run(["run", "--no-worktree", "Open it."]);

    expect(await bound()).toEqual([]);
  });
});

test("a worktree's branch binds its pull request however that was opened, but not a fork's of the same name", async () => {
  const { agent, run, bound, repository } = await giteaUser(underPath);
  const { fullName } = repository;
  const asForker = underPath.as("forker");
  const branch = "worktree-retry";
  const fork = await asForker<{ full_name: string }>("POST", `/repos/${fullName}/forks`, {});
  const file = { new_branch: branch, content: btoa("Theirs.") };
  await asForker("POST", `/repos/${fork.full_name}/contents/theirs.txt`, file);
  const opening = { title: "Retry", base: "main" };
  await asForker("POST", `/repos/${fullName}/pulls`, { ...opening, head: `forker:${branch}` });

  agent.on("Push it", shell(`${COMMIT} && git push -u origin HEAD`));
  await run(["run", "--worktree", "retry", "Push it."], withoutTea());
  expect(await bound()).toEqual([]);

  await underPath.as("maintainer")("POST", `/repos/${fullName}/pulls`, {
    ...opening,
    head: branch,
  });
  await run(["attach"], { input: "Anything else?\n" });
  await expect
    .poll(bound)
    .toMatchObject([{ url: `${repository.url}/pulls/2`, source: "worktree" }]);
});

describe("follow", () => {
  test.each([
    ["the channel", (config) => config, withoutTea],
    ["tea", (config) => ({ ...config, channels: {} }), () => ({})],
  ])(
    "finds a branch's pull request, a number and a link through %s",
    async (_, change, options) => {
      const user = await giteaUser(underPath, { isPrivate: true });
      const { repository, shell: inClone } = user;
      user.configure(change(user.config));
      beginSession(user);
      const [first, second] = [await repository.openPull(), await repository.openPull()];
      const follow = (...args: string[]) => user.run(["follow", ...args], options());

      expect((await follow()).stderr).toContain("The branch main has no open pull request.");
      await inClone(`git fetch -q && git switch -q ${first.branch}`);
      expect((await follow()).stdout).toContain(`Following ${first.url}\n`);
      expect((await follow("2")).stdout).toContain(`Following ${second.url}\n`);
      expect((await follow(`${first.url}/files`)).stdout).toContain(`Following ${first.url}\n`);
      expect((await follow(`${repository.fullName}#2`)).stdout).toContain(
        `Following ${second.url}\n`,
      );
      expect((await follow("3")).stderr).toContain(`no pull request at ${repository.url}/pulls/3.`);
      expect(await user.bound()).toMatchObject([{ state: "open" }, { state: "open" }]);
    },
  );

  test("takes the server's own link for a remote that goes by ssh and by an old name", async () => {
    const user = await giteaUser(underPath);
    beginSession(user);
    await user.repository.openPull();
    await user.repository.rename("gadgets");
    await user.shell(`git remote set-url origin git@127.0.0.1:${user.repository.fullName}.git`);

    expect((await user.run(["follow", "1"], withoutTea())).stdout).toContain(
      `Following ${underPath.baseUrl}/maintainer/gadgets/pulls/1\n`,
    );
  });

  test("makes up no address on a server that it knows nothing of, and takes a link on trust", async () => {
    const user = await giteaUser(gitea);
    user.configure({ ...user.config, channels: {} });
    beginSession(user);
    const pr = await user.repository.openPull();

    expect(await user.run(["follow", "1"], withoutTea())).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot tell which forge 127\.0\.0\.1:\d+ is.*URL/s),
    });
    expect((await user.run(["follow", pr.url])).stdout).toContain(`Following ${pr.url}\n`);
  });
});

describe("doctor", () => {
  async function troubles({ run, config, configure }, changes = {}) {
    configure({ ...config, channels: { forge: { ...config.channels.forge, ...changes } } });
    const { findings } = JSON.parse((await run(["doctor", "--json"])).stdout);
    return findings
      .filter(({ verdict, subject }) => verdict !== "ok" && subject !== "daemon")
      .map(({ verdict, detail, remedy }) => `${verdict} ${detail} ${remedy}`);
  }

  test("asks for no gh, and names a missing scope and logs that are out of reach", async () => {
    const user = await giteaUser(underPath, { owner: "acme", isPrivate: true });
    const token = await underPath.issueToken("maintainer", ["read:repository", "read:user"]);
    const asOwner = { token: await underPath.issueToken("acme") };

    expect(await troubles(user, asOwner)).toEqual([]);
    expect(await troubles(user, { token })).toEqual([
      expect.stringMatching(
        /^fault acme\/widgets-\d+: .*cannot read comments.*scope read:issue\.$/,
      ),
      expect.stringMatching(/^warning .*cannot read Actions logs.*an owner's token/),
    ]);
  });
});
