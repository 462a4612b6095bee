import { join } from "node:path";
import { systemClock } from "@homeward/base";
import { createScriptedAgent } from "@homeward/conformance/agent";
import { serveGitHubStub } from "@homeward/conformance/github-stub";
import { unwrap } from "@homeward/sdk";
import { onTestFinished } from "vitest";
import { findDaemon } from "../home/find-daemon.ts";
import { scratchFolder, scratchHome } from "../homeward.fixture.ts";
import { cloneOf, installStandInGh } from "./checkout.fixture.ts";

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
  };
}
