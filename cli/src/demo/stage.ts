import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemClock } from "@homeward/base";
import { type GitHubStub, serveGitHubStub } from "@homeward/testkit/github-stub";
import { locateHome } from "../home/home-folder.ts";
import { type DemoDaemon, startDemoDaemon } from "./demo-daemon.ts";
import { createTappedAgent, type TappedAgent } from "./tapped-agent.ts";

/** Any faster, and the adapter would slow itself down to spare the quota. */
const POLL_INTERVAL_MS = 1000;

export interface Stage {
  github: GitHubStub;
  agent: TappedAgent;
  daemon: DemoDaemon;
  homeFolder: string;
}

/** Everything lives in one scratch folder and on loopback, and is cleared away by `opened`. */
export async function setStage(
  opened: AsyncDisposableStack,
  agentCommand: string | undefined,
): Promise<Stage> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "homeward-demo-")));
  opened.defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const workspace = join(folder, "widgets");
  mkdirSync(workspace);

  const agent = createTappedAgent(folder, agentCommand);
  const github = await serveGitHubStub({ clock: systemClock });
  opened.defer(() => github.close());

  const home = locateHome(join(folder, "home"));
  const daemon = await startDemoDaemon(home, {
    agents: { demo: { command: agent.command, args: agent.args } },
    workspaces: [{ cwd: workspace }],
    channels: {
      github: {
        type: "github",
        token: github.token,
        baseUrl: github.baseUrl,
        pollInterval: POLL_INTERVAL_MS,
        deliverToBoundSessions: true,
        prWatchEvents: ["ci_failure", "merge_conflict", "head_change", "state_change"],
      },
    },
  });
  opened.defer(() => daemon.stop("SIGTERM"));
  return { github, agent, daemon, homeFolder: home.folder };
}
