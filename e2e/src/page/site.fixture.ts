import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { systemClock } from "@homeward/base";
import { createBoundSessions, unwrap } from "@homeward/sdk";
import { type PullDetails, serveGitHubStub } from "@homeward/testkit/github-stub";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, onTestFinished } from "vitest";
import { cloneOf, installStandInGh } from "../user/checkout.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

interface SessionOptions {
  slug?: string;
  agent?: string;
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** The real `homeward serve`, on a clone of the stub's repository, with a scripted agent. */
export async function startSite({ channel }: { channel?: object } = {}) {
  const github = await serveGitHubStub({ clock: systemClock });
  onTestFinished(() => github.close());
  const repository = github.repository("acme/widgets");
  const agent = createScriptedAgent(scratchFolder());
  const user = scratchHome(installStandInGh(scratchFolder(), github).env);
  const cwd = join(user.root, "widgets");
  cloneOf(`${github.webUrl}/acme/widgets`, cwd);

  const program = { command: agent.command, args: agent.args };
  user.configure({
    defaultAgent: "qwen",
    agents: { qwen: program, claude: program, codex: program },
    workspaces: [{ cwd }],
    channels: {
      github: {
        type: "github",
        token: github.token,
        baseUrl: github.baseUrl,
        // Any faster would outrun the quota, and be slowed down.
        pollInterval: 800,
        deliverToBoundSessions: true,
        prWatchEvents: ["ci_failure", "merge_conflict", "state_change"],
        ...channel,
      },
    },
  });
  const port = String(await findFreePort());
  const serve = () => user.listen(["serve", "--port", port]);
  let daemon = await serve();
  const [, link] = await daemon.waitFor(/page: (\S+)/);
  const { client, baseUrl, token } = daemon;
  const pathOf = (id: string) => ({ params: { path: { id } } });
  const read = (id: string) => unwrap(client.GET("/session/{id}", pathOf(id)));
  const watched = async (url: string) =>
    (await unwrap(client.GET("/channels"))).prs.find((pr) => pr.url === url);

  async function startSession(text: string, { slug, agent }: SessionOptions = {}) {
    const body = { agent, ...(slug && { worktree: { slug } }) };
    const { sessionId: id, clientId } = await unwrap(client.POST("/session", { body }));
    await prompt(id, text);
    const params = { path: { id }, header: { "X-Qwen-Client-Id": clientId } };
    await unwrap(client.POST("/session/{id}/detach", { params }));
    return id;
  }

  async function prompt(id: string, text: string) {
    const { deliverPrompt } = createBoundSessions({ baseUrl, token });
    expect(await deliverPrompt(id, text, undefined, { cwd })).toMatchObject({
      outcome: "delivered",
    });
  }

  async function bind(id: string, { number, url }: { number: number; url: string }) {
    const body = { pr: { number, url } };
    await unwrap(client.PATCH("/session/{id}/metadata", { ...pathOf(id), body }));
  }

  /** Claude Code's hook reports a `gh pr create`, and its user then goes back to the branch before. */
  async function openPullInTerminal(id: string, details: PullDetails & { branch: string }) {
    const git = (...args: string[]) => execFileSync("git", args, { cwd, stdio: "ignore" });
    git("switch", "--create", details.branch);
    const startedAt = new Date().toISOString();
    const pull = repository.openPull(details);
    const shell = {
      script: "gh pr create --fill",
      succeeded: true,
      reportsFailure: true,
      background: false,
    };
    const call = { id: "create", tool: "Bash", startedAt, ended: true, output: pull.url, shell };
    const from = { agent: "claude", conversationId: id, pid: process.pid, cwd };
    for (const news of [{ event: "working", call }, { event: "stopped" }] as const) {
      const body = { ...from, ...news, at: new Date().toISOString() };
      await unwrap(client.POST("/terminals/report", { body }));
    }
    await expect.poll(async () => (await watched(pull.url))?.head).toBe(pull.head);
    git("switch", "-");
    return pull;
  }

  /** Opens a pull request, binds it, and waits until the channel has looked at it. */
  async function openPull(id: string, details: PullDetails) {
    const pull = repository.openPull(details);
    await bind(id, pull);
    await expect.poll(async () => (await watched(pull.url))?.head).toBe(pull.head);
    return pull;
  }

  return {
    ...{ github, repository, agent, user, cwd, client, baseUrl, token, link: link! },
    ...{ read, watched, startSession, prompt, bind, openPull, openPullInTerminal },
    events: async (pr: string) =>
      (await unwrap(client.GET("/channels/events", { params: { query: { pr } } }))).events,
    idle: (id: string) => expect.poll(async () => (await read(id)).pendingTurns).toBe(0),
    stop: (signal?: NodeJS.Signals) => daemon.stop(signal),
    async serveAgain() {
      daemon = await serve();
    },
  };
}
