import { tmpdir } from "node:os";
import { describeError, silentLog, systemClock } from "@homeward/base";
import {
  type AgentTransport,
  consultAgent,
  createAcpTransport,
  ModelError,
} from "@homeward/server";
import { type AgentConfig, isInstalled } from "../config/agents.ts";
import { type Config, programEnvironment } from "../config/load-config.ts";
import { PACKAGE_BY_COMMAND } from "../config/presets.ts";
import type { Finding } from "./finding.ts";

/** Starts each agent that is named or installed, and checks its login. No model is called. */
export async function checkAgents(config: Config): Promise<Finding[]> {
  const { agents, configuredAgents, defaultAgent } = config;
  if (defaultAgent === undefined) return [noAgent(config)];
  const transport = createAcpTransport({
    agents,
    env: programEnvironment(config),
    clock: systemClock,
    log: silentLog,
  });
  const isNamed = (name: string): boolean => [defaultAgent, ...configuredAgents].includes(name);
  return Promise.all(
    Object.entries(agents)
      .filter(([name, agent]) => isNamed(name) || isInstalled(agent))
      .map(async ([name, agent]) => {
        const finding = isInstalled(agent)
          ? await greet(transport, name, agent)
          : notInstalled(name, agent, config);
        // A preset that merely happens to be on the PATH may never be used.
        const isMinor = finding.verdict === "fault" && !isNamed(name);
        return isMinor ? { ...finding, verdict: "warning" as const } : finding;
      }),
  );
}

async function greet(
  transport: AgentTransport,
  name: string,
  config: AgentConfig,
): Promise<Finding> {
  const subject = `agent ${name}`;
  const host = { agents: transport, clock: systemClock };
  try {
    const {
      name: program = config.command,
      version = "",
      canRestore,
      canList,
      login,
      unasked,
    } = await consultAgent(host, { name, cwd: tmpdir() }, async (agent) => ({
      ...(await agent.describe()),
      login: await agent.checkLogin?.(),
      unasked: agent.dialect?.withoutAsking(config.mode ?? "", new Map()),
    }));
    const title = `${program} ${version}`.trim();
    if (!canRestore) {
      const detail = `${title} cannot restore a session, so one that has slept cannot be woken.`;
      return { verdict: "fault", subject, detail, remedy: "Upgrade it, or use another agent." };
    }
    const loginNote = login === "confirmed" ? "It is logged in." : "It does not ask for a login.";
    // No terminal sees the sessions that a channel begins, so this is the only warning for those.
    if (unasked !== undefined) {
      const detail = `${title} can act on relayed text with no permission prompt. ${loginNote}`;
      return { verdict: "warning", subject, detail, remedy: unasked };
    }
    if (canList)
      return {
        verdict: "ok",
        subject,
        detail: `${title} restores and lists sessions. ${loginNote}`,
      };
    const detail = `${title} restores sessions, but cannot list them. ${loginNote}`;
    const remedy =
      "Give homeward follow --session ID, and do not reopen a followed session elsewhere.";
    return { verdict: "warning", subject, detail, remedy };
  } catch (error) {
    if (error instanceof ModelError && error.fault.cause === "login") {
      const remedy = `Log in with ${error.loginCommand ? `\`${error.loginCommand}\`` : "its own program"}.`;
      return {
        verdict: "fault",
        subject,
        detail: `It is not logged in (${error.message}).`,
        remedy,
      };
    }
    const remedy = `Run ${config.command} yourself to see why, and check the args that make it speak ACP.`;
    return { verdict: "fault", subject, detail: describeError(error), remedy };
  }
}

function notInstalled(name: string, { command }: AgentConfig, { path }: Config): Finding {
  const npmName = PACKAGE_BY_COMMAND.get(command);
  const install = npmName === undefined ? "Install it" : `Run npm install -g ${npmName}`;
  return {
    verdict: "fault",
    subject: `agent ${name}`,
    detail: `Its command, ${command}, was not found.`,
    remedy: `${install}, or correct the command in ${path}.`,
  };
}

function noAgent({ path }: Config): Finding {
  const packages = [...PACKAGE_BY_COMMAND.values()].join(", ");
  return {
    verdict: "fault",
    subject: "agents",
    detail: "No agent is installed.",
    remedy: `Install one with npm install -g (${packages}), or name any ACP command in ${path}.`,
  };
}
