import { join } from "node:path";
import { systemClock } from "@homeward/base";
import { findDaemon } from "@homeward/cli/home/find-daemon.ts";
import { unwrap } from "@homeward/sdk";
import { serveGitHubStub } from "@homeward/testkit/github-stub";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, onTestFinished } from "vitest";
import { cloneOf, installStandInGh } from "../user/checkout.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

/**
 * A user in a clone of the stub's repository, with gh and the scripted agent, and no daemon yet.
 */
export async function userInClone(stubOptions = {}) {
  const github = await serveGitHubStub({ clock: systemClock, ...stubOptions });
  onTestFinished(() => github.close());
  const repository = github.repository("acme/widgets");
  const gh = installStandInGh(scratchFolder(), github);
  const user = scratchHome(gh.env);
  const git = cloneOf(repository.url, user.workspace);
  const agent = createScriptedAgent(join(user.root, "agent"));
  const channel = {
    type: "github",
    useLocalGh: true,
    baseUrl: github.baseUrl,
    pollInterval: 250,
    deliverToBoundSessions: true,
    prWatchEvents: ["ci_failure"],
  };
  const config = {
    agents: { scripted: { command: agent.command, args: agent.args } },
    channels: { github: channel },
  };
  user.configure(config);

  const client = () => findDaemon({ home: user.home.folder }).client;
  const sessions = async () => (await unwrap(client().GET("/sessions"))).sessions;
  const snapshot = () => unwrap(client().GET("/sessions/pr-bindings"));
  return {
    ...user,
    github,
    repository,
    env: gh.env,
    git,
    agent,
    config,
    client,
    sessions,
    snapshot,
    /** For a lone session. A turn's end waits only some seconds for gh. */
    untilBound: () => expect.poll(sessions).toMatchObject([{ prs: [{}] }]),
  };
}
