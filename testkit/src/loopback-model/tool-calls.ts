import type { ToolCall } from "./protocols/protocol.ts";

export type ToolStep =
  /** Whether it needs permission is up to the agent. */
  | { kind: "shell"; command: string; background?: boolean }
  /** Makes a file. The path is absolute. */
  | { kind: "write"; path: string; content: string }
  /** Reads a file, by its absolute path. */
  | { kind: "read"; path: string }
  | ({ kind: "tool" } & ToolCall);

type Step<Kind> = Extract<ToolStep, { kind: Kind }>;

const description = "Run a command";
/** Codex's sandbox can neither commit nor reach a server. */
const ESCALATED = { sandbox_permissions: "require_escalated", justification: description };

/** The input of each agent's shell tool, by that tool's name. */
const SHELL_TOOLS: Record<string, (step: Step<"shell">) => object> = {
  Bash: ({ command, background }) => ({ command, description, run_in_background: background }),
  exec_command: ({ command }) => ({ cmd: command, yield_time_ms: 30_000, ...ESCALATED }),
  bash: ({ command }) => ({ command, description }),
  run_shell_command: ({ command, background = false }) => ({
    command,
    description,
    is_background: background,
  }),
};

const WRITE_TOOLS: Record<string, (step: Step<"write">) => object> = {
  Write: ({ path, content }) => ({ file_path: path, content }),
  write_file: ({ path, content }) => ({ file_path: path, content }),
  write: ({ path, content }) => ({ filePath: path, content }),
  create: ({ path, content }) => ({ path, file_text: content }),
  // Codex does not run this command, but takes it for an edit.
  exec_command: ({ path, content }) => {
    const added = content.trimEnd().replace(/^/gm, "+");
    const patch = `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch`;
    return { cmd: `apply_patch <<'PATCH'\n${patch}\nPATCH` };
  },
};

const READ_TOOLS: Record<string, (step: Step<"read">) => object> = {
  Read: ({ path }) => ({ file_path: path }),
  read_file: ({ path }) => ({ file_path: path }),
  read: ({ path }) => ({ filePath: path }),
  view: ({ path }) => ({ path }),
  exec_command: ({ path }) => ({ cmd: `cat '${path}'` }),
};

/** The call that takes this step with the tools that an agent offers. */
export function toolCallFor(step: ToolStep, offered: readonly string[]): ToolCall | undefined {
  if (step.kind === "tool") return step;
  if (step.kind === "read") return pick(READ_TOOLS, step, offered);
  return step.kind === "shell"
    ? pick(SHELL_TOOLS, step, offered)
    : pick(WRITE_TOOLS, step, offered);
}

function pick<Taken>(
  tools: Record<string, (step: Taken) => object>,
  step: Taken,
  offered: readonly string[],
): ToolCall | undefined {
  const [name, inputFor] = Object.entries(tools).find(([name]) => offered.includes(name)) ?? [];
  return name && inputFor ? { name, input: inputFor(step) } : undefined;
}
