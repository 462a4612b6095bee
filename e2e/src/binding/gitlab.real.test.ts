import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { MINUTE_MS, parsePrUrl, systemClock } from "@homeward/base";
import { findDaemon } from "@homeward/cli/home/find-daemon.ts";
import { unwrap } from "@homeward/sdk";
import { createMachine } from "@homeward/server";
import { serveGitLabStub } from "@homeward/testkit/gitlab-stub";
import { programCommand } from "@homeward/testkit/programs";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, onTestFinished, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

const COMMIT = "git commit -q --allow-empty -m Retry";
const shell = (command: string) => ({ kind: "shell", command }) as const;

/** A user in a clone of a project in a subgroup, with git and the real `glab` signed in. */
async function gitLabUser({ hasChannel }: { hasChannel: boolean }) {
  const folder = scratchFolder();
  const gitlab = await serveGitLabStub({ clock: systemClock, gitFolder: folder });
  onTestFinished(gitlab.close);
  const { baseUrl, token } = gitlab;
  const project = gitlab.project();
  mkdirSync(join(folder, "bin"));
  symlinkSync(programCommand("glab"), join(folder, "bin/glab"));
  writeFileSync(
    join(folder, "gitconfig"),
    "[user]\nname = maintainer\nemail = maintainer@example.com\n",
  );
  const env = {
    PATH: join(folder, "bin") + delimiter + process.env.PATH,
    GIT_CONFIG_GLOBAL: join(folder, "gitconfig"),
    GLAB_CONFIG_DIR: join(folder, "glab"),
    GLAB_CHECK_UPDATE: "false",
    GLAB_SEND_TELEMETRY: "false",
    // Only a request for somewhere else would use https, and the stub is no proxy.
    HTTPS_PROXY: baseUrl,
  };
  const user = scratchHome(env);
  const inClone = (script: string) =>
    promisify(execFile)("sh", ["-ec", script], {
      cwd: user.workspace,
      env: { ...env, HOME: folder },
    });
  const host = new URL(baseUrl).host;
  await inClone(`glab auth login --hostname ${host} --token ${token} --api-protocol http --git-protocol http
    git init -q -b main && git remote add origin ${baseUrl}/${project.model.path}.git
    ${COMMIT} && git push -qu origin main`);

  const agent = createScriptedAgent(join(user.root, "agent"));
  const lab = { type: "gitlab", baseUrl, token, deliverToBoundSessions: true, pollInterval: 1000 };
  user.configure({
    agents: { scripted: { command: agent.command, args: agent.args } },
    channels: hasChannel ? { lab } : {},
  });
  const sessions = async () =>
    (await unwrap(findDaemon({ home: user.home.folder }).client.GET("/sessions"))).sessions;
  return {
    ...{ ...user, gitlab, project, agent, env, inClone },
    urlOf: (iid: number) => `${baseUrl}/${project.model.path}/-/merge_requests/${iid}`,
    /** A session is busy until the look-ups that its turn began are over. */
    async bound() {
      await expect.poll(sessions).toMatchObject([{ pendingTurns: 0, busy: false }]);
      return (await sessions())[0]!.prs;
    },
  };
}

test("glab mr create and a push each bind through glab's own login, and a form's link or an echo does not", async () => {
  const { agent, run, bound, project, urlOf, inClone } = await gitLabUser({ hasChannel: false });
  const older = project.openMergeRequest({ branch: "older" });
  const theirs = project.openMergeRequest({ branch: "theirs", author: "reviewer" });
  theirs.model.createdAtMs -= MINUTE_MS;
  await inClone("git branch older && git branch theirs");
  agent.on(
    "Open them",
    shell(`git switch -q theirs && echo ${theirs.url} git push`),
    shell(`${COMMIT} && git push -u origin HEAD`),
    shell(`git switch -qc no-request && git push -u origin HEAD && echo ${theirs.url}`),
    shell(`git switch -qc retry && ${COMMIT} && git push -qu origin HEAD >/dev/null 2>&1`),
    shell("glab mr create --title Retry --description Thrice --yes"),
  );
  agent.on(
    "Push them",
    shell(`git switch -qc option && git push -u -o merge_request.create origin HEAD 2>&1 | tail`),
  );
  agent.on("And the older", shell(`git switch -q older && ${COMMIT} && git push -u origin HEAD`));
  await run(["run", "--no-worktree", "Open them."]);
  await expect.poll(bound).toMatchObject([{ url: urlOf(3), source: "create", state: "open" }]);
  await run(["attach"], { input: "Push them.\nAnd the older.\n" });

  await expect
    .poll(bound)
    .toMatchObject([{ url: urlOf(3) }, { url: urlOf(4) }, { url: older.url }]);
  expect((await run(["status"])).stdout).toMatch(/No channel watches.*type: gitlab/);
});

test("a worktree's branch binds, and the agent's note by glab does not come back, though the user's does", async () => {
  const { agent, run, bound, gitlab, project, home } = await gitLabUser({ hasChannel: true });
  const branch = "worktree-retry";
  project.openMergeRequest({ branch, from: gitlab.project("forker/widgets").model });
  const mr = project.openMergeRequest({ branch });
  agent.on("Please explain", shell(`glab mr note ${mr.number} --message Done`));
  await run(["run", "--worktree", "retry", "Hello."]);
  await expect.poll(bound).toMatchObject([{ url: mr.url, source: "worktree" }]);
  mr.comment("maintainer", "Please explain.");

  await expect.poll(() => mr.posted().map(({ body }) => body)).toEqual(["Please explain.", "Done"]);
  const { client } = findDaemon({ home: home.folder });
  await expect
    .poll(async () =>
      (await unwrap(client.GET("/channels/events"))).events.map(({ reason }) => reason).sort(),
    )
    .toEqual(["own_comment", "turn_ended"]);
});

test("glab, and the token in its environment, are sent to no server that it has no login for", async () => {
  const { env, workspace, root, inClone } = await gitLabUser({ hasChannel: false });
  const other = await serveGitLabStub({ clock: systemClock });
  onTestFinished(other.close);
  const mr = other.project().openMergeRequest();
  const machine = createMachine({
    env: { ...env, HOME: root, GITLAB_TOKEN: other.token },
    worktreesFolder: "",
  });
  const findForges = () =>
    Promise.all(machine.otherForges.map((find) => find({ cwd: workspace }, parsePrUrl(mr.url)!)));

  expect((await findForges()).filter(Boolean)).toEqual([]);
  await inClone(`git remote add other ${other.baseUrl}/acme/tools/widgets.git`);
  expect((await findForges()).filter(Boolean)).toEqual([]);
  expect(other.requests).toEqual([]);
});
