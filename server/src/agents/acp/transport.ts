import type { Clock, Log } from "@homeward/base";
import { withoutOwnVariables } from "../../machine/run-program.ts";
import type { Agent, AgentProcess, AgentTransport, LaunchRequest } from "../agent.ts";
import { HOSTED_VARIABLE } from "../dialects/terminal/terminal-dialect.ts";
import { launchAcpAgent } from "./acp-agent.ts";
import { endProcessGroup, startTimeOf } from "./process-group.ts";

interface AgentCommand {
  command: string;
  args?: readonly string[] | undefined;
  env?: Readonly<Record<string, string>> | undefined;
  /** One of the agent's own permission modes. */
  mode?: string | undefined;
}

interface TransportOptions {
  agents: Readonly<Record<string, AgentCommand>>;
  /** The user's environment. */
  env: NodeJS.ProcessEnv;
  clock: Clock;
  log: Log;
}

/** Runs agents as child processes that speak the Agent Client Protocol on their standard streams. */
export function createAcpTransport({ agents, env, clock, log }: TransportOptions): AgentTransport {
  const inherited = withoutOwnVariables(env);

  function launch({ name, cwd, choice = {}, listener }: LaunchRequest): Agent {
    const agent = Object.hasOwn(agents, name) ? agents[name] : undefined;
    if (agent === undefined) throw new Error("it is no longer under agents in the config file");
    const { command, args = [], mode: defaultMode } = agent;
    const program = {
      command,
      args,
      cwd,
      defaultMode,
      choice,
      env: { ...inherited, ...agent.env, [HOSTED_VARIABLE]: "1" },
    };
    return launchAcpAgent(program, listener, clock);
  }

  async function endLeftover({ pid, startTime }: AgentProcess): Promise<void> {
    if (startTimeOf(pid) !== startTime) return;
    log.info({ agentPid: pid }, "Ending an agent that outlived the last daemon");
    await endProcessGroup(pid, clock);
  }

  return { names: Object.keys(agents), launch, endLeftover };
}
