import { UsageError } from "../usage-error.ts";
import { channelSecrets } from "./channel-secrets.ts";
import { explainIssue } from "./explain-issue.ts";
import { parseYaml } from "./parse-yaml.ts";
import { AGENT_PRESETS } from "./presets.ts";
import { nearest, type Problem, spell } from "./problem.ts";
import { type ConfigFile, configSchema } from "./schema.ts";
import { expandVariables, type Variable } from "./variables.ts";

const MAX_PROBLEMS_SHOWN = 10;

interface ParsedConfig {
  file: ConfigFile;
  /** The variables that channels had to do without. */
  notices: string[];
  /** The variables that are kept from agents. */
  withheld: string[];
}

/** Throws a `UsageError` that lists the problems, each with its line. */
export function parseConfig(text: string, fileName: string, env: NodeJS.ProcessEnv): ParsedConfig {
  const yaml = parseYaml(text, fileName);
  const { value, read, unset } = expandVariables(yaml.value, env);
  const result = configSchema.safeParse(value);

  const isUnset = ({ path }: Problem): boolean => unset.some((v) => spell(v.path) === spell(path));
  const misfits = result.error?.issues.flatMap((issue) => explainIssue(issue, value)) ?? [];
  // A channel can be done without, provided that the rest of it is sound.
  const needed = unset.filter(
    ({ path }) => path[0] !== "channels" || misfits.some((p) => spell(p.path) === spell(path)),
  );
  const problems = [
    ...needed.map((variable) => ({ path: variable.path, message: `${describeUnset(variable)}.` })),
    ...misfits.filter((problem) => !isUnset(problem)),
    ...(result.success ? [...checkAgents(result.data), ...checkNotify(result.data)] : []),
  ];
  if (result.success && problems.length === 0) {
    return { ...doWithout(result.data, unset), withheld: channelSecrets(read) };
  }

  const lines = problems
    .map(({ path, message }) => ({ line: yaml.lineOf(path), message }))
    .sort((a, b) => a.line - b.line)
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ line, message }) => `${fileName}, line ${line}: ${message}`);
  throw new UsageError(lines.join("\n"));
}

function describeUnset({ path, name }: Variable): string {
  return `${spell(path)} reads $${name}, which is not set`;
}

function checkAgents({ agents, defaultAgent }: ConfigFile): Problem[] {
  const presets = [...AGENT_PRESETS.keys()];
  const problems: Problem[] = Object.entries(agents)
    .filter(([name, { command }]) => command === undefined && !AGENT_PRESETS.has(name))
    .map(([name]) => ({
      path: ["agents", name],
      message: `agents.${name} needs a command, as it is none of the presets: ${presets.join(", ")}.`,
    }));
  const names = [...Object.keys(agents), ...presets];
  if (defaultAgent !== undefined && !names.includes(defaultAgent)) {
    const advice = `The nearest known agent is "${nearest(defaultAgent, names)}".`;
    const message = `no agent is named "${defaultAgent}". ${advice}`;
    problems.push({ path: ["defaultAgent"], message });
  }
  return problems;
}

function checkNotify({ notify: { channel: name }, channels }: ConfigFile): Problem[] {
  if (name === undefined) return [];
  const path = ["notify", "channel"];
  const channel = Object.hasOwn(channels, name) ? channels[name] : undefined;
  if (channel === undefined) {
    return [{ path, message: `notify.channel is "${name}", but no channel has that name.` }];
  }
  if ("deliverToBoundSessions" in channel) {
    return [{ path, message: `notify.channel must be a private chat, and ${name} is a forge.` }];
  }
  if (channel.allowedUsers.length > 0) return [];
  return [{ path, message: `notify.channel tells the allowedUsers of ${name}, and it has none.` }];
}

/** GitHub's channel can start without a token, and may have `gh`'s. Any other gap turns a channel off. */
function doWithout(file: ConfigFile, unset: Variable[]): Omit<ParsedConfig, "withheld"> {
  const channels = { ...file.channels };
  const notices: string[] = [];
  for (const variable of unset) {
    const [, name = "", key] = variable.path.map(String);
    const channel = channels[name];
    if (channel?.type === "github" && key === "token") {
      channels[name] = { ...channel, token: undefined };
      if (channel.useLocalGh) continue;
      notices.push(`${describeUnset(variable)}. Set it or add useLocalGh: true, and restart.`);
    } else {
      delete channels[name];
      notices.push(`The channel ${name} is off: ${describeUnset(variable)}. Set it, and restart.`);
    }
  }
  return { file: { ...file, channels }, notices };
}

/** Whether one of the config's notices says that the variable with this channel's token is not set. */
export function lacksToken(notices: readonly string[], channelName: string): boolean {
  return notices.some((notice) => notice.startsWith(`channels.${channelName}.token `));
}
