import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { alternate, timeMs } from "../harness/alternate.ts";
import type { Harness } from "../harness/harness.ts";
import { homeward, newPlace } from "../harness/homeward.ts";
import { startServer } from "../harness/server.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median } from "../report/statistics.ts";

const ROUNDS = 50;
/** About 8 KiB, as from a short test run. */
const OUTPUT =
  "ok 1 - an upload that times out is tried again, though at most three times\n".repeat(110);

/** What an agent waits for: the commands that `homeward setup` puts in Claude Code's settings. */
export async function hook(harness: Harness): Promise<Findings> {
  const place = newPlace(harness);
  await using _daemon = await startServer(homeward(harness, place));
  const user = harness.folder("user");
  const standIns = { claude: "echo 99.0.0", "claude-agent-acp": "exit 1", gh: "exit 1" };
  for (const [name, script] of Object.entries(standIns))
    writeFileSync(join(user, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const env = { HOME: user, PATH: [user, "/usr/bin", "/bin"].join(delimiter) };

  async function run(command: string, args: string[], input = ""): Promise<void> {
    const child = spawn(command, args, { env, stdio: ["pipe", "ignore", "ignore"] });
    child.stdin.on("error", () => {}).end(input);
    await once(child, "close");
  }

  const flags = ["--yes", "--no-service", "--agent", "claude", "--home", place.home];
  await run(process.execPath, [harness.bin(), "setup", ...flags]);
  const { hooks } = JSON.parse(readFileSync(join(user, ".claude/settings.json"), "utf8"));

  function fire(event: string, fields: object): Promise<void> {
    const input = { session_id: "bench", cwd: place.workspace, hook_event_name: event, ...fields };
    return run("/bin/sh", ["-c", hooks[event][0].hooks[0].command], JSON.stringify(input));
  }

  async function shellCall(): Promise<void> {
    const call = { tool_name: "Bash", tool_input: { command: "npm test" } };
    await fire("PreToolUse", call);
    await fire("PostToolUse", { ...call, tool_response: { stdout: OUTPUT, stderr: "" } });
  }

  const samples = await alternate(
    { rounds: harness.samples(ROUNDS), warmUp: 2, pauseMs: 10 },
    {
      call: () => timeMs(shellCall),
      prompt: () => timeMs(() => fire("UserPromptSubmit", { prompt: "Go on." })),
      node: () => timeMs(() => run(process.execPath, ["-e", "0"])),
    },
  );
  const beside = { unit: "ms", against: "node -e 0", theirs: median(samples.node) } as const;
  return {
    comparisons: [
      {
        ...beside,
        what: "Both hooks of a shell call of no interest",
        ours: median(samples.call),
        target: atMost(1.5),
      },
      { ...beside, what: "The hook of a prompt", ours: median(samples.prompt) },
    ],
  };
}
