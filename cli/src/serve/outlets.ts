import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { type Outlet, summarizeNews } from "@homeward/adapter";
import { SECOND_MS } from "@homeward/base";
import { type Config, programEnvironment } from "../config/load-config.ts";
import { absolutePath } from "../home/expand-path.ts";
import { printableJsonLine } from "../terminal/printable.ts";

const TIMEOUT_MS = 10 * SECOND_MS;
const MAX_DESKTOP_LINES = 3;

/** The texts are its arguments, and never a part of the script. */
const APPLE_SCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];
/** notify-send reads backslash escapes in a body, and the desktop then reads markup. */
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\" };

/** The ways to tell the user that need this machine's programs. */
export function createOutlets(config: Config): Record<string, Outlet> {
  const { desktop, command: [program, ...args] = [] } = config.notify;
  const place = { cwd: dirname(config.path), env: programEnvironment(config) };
  const outlets: Record<string, Outlet> = {};
  if (desktop) {
    outlets.desktop = (news) =>
      run(desktopCommand(process.platform, summarizeNews(news, MAX_DESKTOP_LINES)), "", place);
  }
  if (program !== undefined) {
    const path = program.includes("/") ? absolutePath(program, place.cwd) : program;
    outlets.command = (news) =>
      run([path, ...args], news.map((each) => `${printableJsonLine(each)}\n`).join(""), place);
  }
  return outlets;
}

export function desktopCommand(
  platform: NodeJS.Platform,
  { title, body }: { title: string; body: string },
): [string, ...string[]] {
  if (platform === "darwin") {
    return ["osascript", ...APPLE_SCRIPT.flatMap((line) => ["-e", line]), "--", title, body];
  }
  const text = body.replace(/[&<>\\]/g, (character) => ESCAPES[character] ?? character);
  return ["notify-send", "--app-name=Homeward", "--", title, text];
}

async function run(
  [program, ...args]: [string, ...string[]],
  input: string,
  place: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<void> {
  const running = promisify(execFile)(program, args, {
    ...place,
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  // A program is free to read none of it.
  running.child.stdin?.on("error", () => {}).end(input);
  try {
    await running;
  } catch (error) {
    // Its message repeats the arguments, and it may print them too. One can be a webhook's secret URL.
    const { code, killed, signal } = error as {
      code?: string | number;
      killed?: boolean;
      signal?: string;
    };
    if (code === "ENOENT") throw new Error(`${program} is not installed.`);
    if (killed) throw new Error(`${program} did not end within ${TIMEOUT_MS / SECOND_MS} s.`);
    throw new Error(`${program} ended with ${code ?? signal}.`);
  }
}
