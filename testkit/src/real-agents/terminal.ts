import { execFile } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  globSync,
  mkdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { programCommand, programFolder } from "../programs/index.ts";
import { prepareRealAgent } from "./real-agents.ts";

interface Program {
  args: string[];
  /** On its screen once it takes a prompt. */
  ready: RegExp;
  /** What it asks along the way, and the keys that say yes. */
  questions?: [RegExp, ...string[]][];
  quit: string;
}

const PROGRAMS = {
  claude: { args: ["--permission-mode", "default"], ready: /for shortcuts/, quit: "/exit" },
  codex: {
    args: [],
    // It shows an input line before it asks about hooks, and its model only afterwards.
    ready: /GPT-5\.5 default/i,
    questions: [
      [/Hooks need review/, "Down", "Enter"],
      [/Would you like to run/, "Enter"],
    ],
    quit: "/exit",
  },
  gemini: { args: ["--yolo"], ready: /Type your message/, quit: "/quit" },
  qwen: { args: ["--yolo"], ready: /Type your message/, quit: "/quit" },
  opencode: { args: [], ready: /Ask anything|ctrl\+p commands/, quit: "/exit" },
} satisfies Record<string, Program>;

export type TerminalAgentName = keyof typeof PROGRAMS;

const LOOK_MS = 250;
const GIVE_UP_MS = 120_000;
/** An Enter that follows text any sooner is taken for part of a paste. */
const PASTE_MS = 900;

interface TerminalOptions {
  /** A scratch folder. */
  home: string;
  cwd: string;
  modelUrl: string;
  /** Added to the environment. Its `PATH` is that of the agent's commands. */
  env: Record<string, string>;
}

/** An agent's own program under tmux, on a socket of its own. */
export interface AgentTerminal {
  /** The user's whole environment, with the agent and its bridge on the `PATH`. */
  env: Record<string, string>;
  open(...args: string[]): Promise<void>;
  /** Types, and presses no Enter. */
  write(text: string): Promise<void>;
  send(text: string): Promise<void>;
  press(key: string): Promise<void>;
  screen(): Promise<string>;
  /** Answers the program's questions meanwhile. Rejects with the screen if it never comes. */
  until(isSo: RegExp | (() => unknown)): Promise<void>;
  quit(): Promise<void>;
  /** Ends all that it started. */
  close(): Promise<void>;
}

export function prepareTerminal(name: TerminalAgentName, options: TerminalOptions): AgentTerminal {
  const { home, cwd, modelUrl } = options;
  const program: Program = PROGRAMS[name];
  const bin = join(home, "bin");
  const path = [bin, options.env.PATH].join(delimiter);
  const bridge = prepareRealAgent(name, { home, modelUrl, path, trusted: [cwd] });
  // Codex will not keep its background server under the temporary folder.
  const own = {
    TMPDIR: join(home, "tmp"),
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    SHELL: "/bin/bash",
  };
  const env = { ...options.env, ...bridge.env, ...own };
  for (const folder of [bin, own.TMPDIR]) mkdirSync(folder, { recursive: true });
  symlinkSync(commandOf(name), join(bin, name));
  if (bridge.command.endsWith("-acp"))
    symlinkSync(bridge.command, join(bin, bridge.command.replace(/.*\//, "")));
  skipFirstRun(name, home, cwd);

  async function tmux(...args: string[]): Promise<string> {
    const words = ["-S", join(home, "tmux"), "-f", "/dev/null", ...args];
    return (await promisify(execFile)(programCommand("tmux"), words, { env })).stdout;
  }
  const screen = (): Promise<string> =>
    tmux("capture-pane", "-p", "-J", "-S", "-200").catch(() => "");
  const press = async (key: string): Promise<void> => void (await tmux("send-keys", key));

  async function until(isSo: RegExp | (() => unknown)): Promise<void> {
    for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline; await sleep(LOOK_MS)) {
      const shown = await screen();
      const [, ...keys] = program.questions?.find(([question]) => question.test(shown)) ?? [];
      for (const key of keys) await sleep(PASTE_MS).then(() => press(key));
      if (keys.length > 0) await sleep(PASTE_MS);
      else if (isSo instanceof RegExp ? isSo.test(shown) : await isSo()) return;
    }
    throw new Error(
      `${name} never came to ${isSo}. Its screen:\n${(await screen()).replace(/\s*\n/g, "\n")}`,
    );
  }

  async function write(text: string): Promise<void> {
    await tmux("send-keys", "-l", text);
    await until(async () => (await screen()).includes(text));
  }

  async function send(text: string): Promise<void> {
    await write(text);
    await sleep(PASTE_MS);
    await press("Enter");
  }

  return {
    env,
    write,
    send,
    press,
    screen,
    until,
    async open(...args) {
      await tmux(
        "new-session",
        "-d",
        "-x",
        "160",
        "-y",
        "60",
        "-c",
        cwd,
        join(bin, name),
        ...program.args,
        ...args,
      );
      await until(program.ready);
    },
    async quit() {
      await press("C-u");
      await send(program.quit);
      await until(async () => (await screen()) === "");
    },
    async close() {
      await tmux("kill-server").catch(() => {});
      if (name !== "codex") return;
      await promisify(execFile)(join(bin, name), ["app-server", "daemon", "stop"], { env }).catch(
        () => {},
      );
    },
  };
}

/** Both bridges bring their agent's own program. */
function commandOf(name: TerminalAgentName): string {
  if (name !== "claude") return programCommand(name);
  const pattern = join(programFolder(name), "node_modules/@anthropic-ai/claude-agent-sdk-*/claude");
  return globSync(pattern).sort((one, other) => one.length - other.length)[0] ?? pattern;
}

function skipFirstRun(name: TerminalAgentName, home: string, cwd: string): void {
  function writeJson(file: string, value: object): void {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    if (!existsSync(join(home, file))) writeFileSync(join(home, file), JSON.stringify(value));
  }
  if (name === "claude") {
    writeJson(".claude.json", {
      hasCompletedOnboarding: true,
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    });
    writeJson(".claude/settings.json", {
      permissions: { allow: ["Bash"] },
    });
  }
  if (name === "codex") {
    writeJson(".codex/app-server-daemon/settings.json", { updater: { autoUpdateEnabled: false } });
    const lines = [
      `[projects."${cwd}"]`,
      'trust_level = "trusted"',
      "[notice.model_migrations]",
      '"gpt-5.5" = "gpt-6-sol"',
    ];
    appendFileSync(join(home, ".codex/config.toml"), `\n${lines.join("\n")}\n`);
  }
}
