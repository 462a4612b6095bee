import { join } from "node:path";
import { findDaemon } from "@homeward/cli/home/find-daemon.ts";
import { unwrap } from "@homeward/sdk";
import { type Gitea, setUpDeveloper } from "@homeward/testkit/gitea";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect } from "vitest";
import { scratchHome } from "./homeward.fixture.ts";

/** A user in a clone of a new repository, with git, `tea` and the scripted agent, and no daemon. */
export async function giteaUser(gitea: Gitea, details?: Parameters<Gitea["newRepository"]>[0]) {
  const repository = await gitea.newRepository(details);
  const developer = await setUpDeveloper(gitea, scratchFolder());
  const user = scratchHome(developer.env);
  await developer.clone(repository, user.workspace);
  const agent = createScriptedAgent(join(user.root, "agent"));
  const config = {
    agents: { scripted: { command: agent.command, args: agent.args } },
    channels: {
      forge: {
        type: "gitea",
        baseUrl: gitea.baseUrl,
        token: gitea.token,
        pollInterval: 500,
        deliverToBoundSessions: true,
        prWatchEvents: ["ci_failure", "head_change"],
      },
    },
  };
  user.configure(config);

  const client = () => findDaemon({ home: user.home.folder }).client;
  const sessions = async () => (await unwrap(client().GET("/sessions"))).sessions;
  return {
    ...user,
    repository,
    developer,
    agent,
    config,
    client,
    sessions,
    shell: (script: string) => developer.run(script, user.workspace),
    /** A session is busy until the look-ups that its turn began are over. */
    async bound() {
      await expect.poll(sessions).toMatchObject([{ pendingTurns: 0, busy: false }]);
      return (await sessions())[0]!.prs;
    },
  };
}
