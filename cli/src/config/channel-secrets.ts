import type { Variable } from "./variables.ts";

const SECRET_KEY = /(token|secret|key|password|credential|webhook(url)?)s?$/i;

/** A channel may share these with the agent, or with the forge's program that the agent runs. */
const NEEDED_BY_AGENTS =
  /^((GH|GITHUB|GITLAB|GITEA|FORGEJO)(_ENTERPRISE|_ACCESS|_SERVER)?_TOKEN|(ANTHROPIC|OPENAI|GEMINI|GOOGLE|DASHSCOPE)_API_KEY|HOME|USER)$/;

/** The variables that hold a secret of a channel or of a relay's daemon, and that no agent needs. */
export function channelSecrets(variables: readonly Variable[]): string[] {
  return variables
    .filter(({ path: [section] }) => section === "channels" || section === "daemons")
    .filter(({ path }) => path.slice(2).some((key) => SECRET_KEY.test(String(key))))
    .map(({ name }) => name)
    .filter((name) => !NEEDED_BY_AGENTS.test(name));
}
