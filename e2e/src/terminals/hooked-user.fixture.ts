import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { userInClone } from "../binding/user.fixture.ts";
import { watch } from "../user/homeward.fixture.ts";

/** A user whose agents' own programs only tell their version. The test fires their hooks. */
export async function userWithAgents(versions: Record<string, string>) {
  const user = await userInClone();
  const bin = join(user.root, "bin");
  const [ghFolder] = user.env.PATH.split(delimiter);
  const env = {
    ...user.env,
    HOME: user.root,
    PATH: [bin, ghFolder, "/usr/bin", "/bin"].join(delimiter),
  };
  const pathOf = (file: string) => join(user.root, file);

  function write(file: string, text: string, mode = 0o644) {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    writeFileSync(pathOf(file), text, { mode });
  }
  const install = (name: string, script: string) =>
    write(`bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  const read = (file: string) => readFileSync(pathOf(file), "utf8");
  for (const [name, version] of Object.entries(versions)) install(name, `echo ${version}`);
  for (const name of ["npm", "systemctl", "launchctl"])
    install(name, `echo ${name} "$@" >> "$HOME/ran"; exit 1`);

  /** Runs the hooks of an event as Claude Code would, apart from the one that waits. */
  function fire(event: string, fields = {}, moreEnv = {}, input?: string) {
    const { command } = JSON.parse(read(".claude/settings.json")).hooks[event][0].hooks[0];
    const child = spawn("/bin/sh", ["-c", command], {
      env: { ...env, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE, ...moreEnv },
    });
    const common = { session_id: "in-a-terminal", cwd: user.workspace, hook_event_name: event };
    child.stdin.on("error", () => {}).end(input ?? JSON.stringify({ ...common, ...fields }));
    return watch(child).ended;
  }

  /** Every file under a folder, with its text. */
  function filesIn(folder: string) {
    const entries = readdirSync(pathOf(folder), { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "latin1")]));
  }

  const homeward = (args: string[], input = "") => user.run(args, { env, input });
  return { ...user, env, pathOf, write, read, install, fire, filesIn, homeward };
}
