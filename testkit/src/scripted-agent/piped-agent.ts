// A scripted agent that lives in this process. What a daemon starts is a shell script that only pipes
// bytes here, so a start costs a hundredth of Node's, and a test can afford thousands.
import { execFileSync } from "node:child_process";
import { constants, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable, Writable } from "node:stream";
import { ndJsonStream } from "@agentclientprotocol/sdk";
import { createAgentApp } from "./agent-app.ts";
import { type AgentFolder, createMemoryFolder } from "./agent-folder.ts";
import { type ScriptedAgent, scriptIn } from "./scripted-agent.ts";

const { O_NONBLOCK, O_RDONLY, O_RDWR, O_WRONLY } = constants;

/**
 * It opens its pipes before it rings, so that no open of ours can block, and holds a writing end of
 * its own until our first line shows that we have one. It reaps its children, since in a container
 * nobody else may.
 */
const PROGRAM = `#!/bin/sh
PATH="/usr/bin:/bin:$PATH"
cd "\${0%/*}" && mkfifo $$.in $$.out || exit
exec 3<&0 4<>$$.in 6<>$$.out 5<$$.out
echo $$ >bell
read -r _ <&5
exec 6>&-
trap 'kill $from_daemon $to_daemon 2>/dev/null; wait; exit' TERM INT HUP
cat <&3 >&4 5<&- & from_daemon=$!
exec 4>&-
cat <&5 & to_daemon=$!
wait $to_daemon
kill $from_daemon 2>/dev/null
wait
`;

/** Its `command` takes no arguments. An `exit` step ends the process, but not with that code. */
export interface PipedAgent extends ScriptedAgent {
  close(): void;
}

export function startPipedAgent(path: string): PipedAgent {
  const folder = createMemoryFolder();
  const command = join(path, "scripted-agent");
  mkdirSync(path, { recursive: true });
  writeFileSync(command, PROGRAM, { mode: 0o700 });
  execFileSync("mkfifo", [join(path, "bell")]);
  const bell = openPipe(join(path, "bell"), O_RDWR);
  const exits = new Set<() => void>();
  createInterface({ input: bell }).on("line", (pid) => answerBell(folder, path, pid, exits));

  return {
    ...scriptIn(folder),
    command,
    args: [],
    close(): void {
      bell.destroy();
      for (const exit of exits) exit();
    },
  };
}

function answerBell(folder: AgentFolder, path: string, pid: string, exits: Set<() => void>): void {
  const [inPath, outPath] = [join(path, `${pid}.in`), join(path, `${pid}.out`)];
  const pipes: Socket[] = [];
  const ending = new AbortController();
  function exit(): void {
    ending.abort();
    exits.delete(exit);
    for (const pipe of pipes) pipe.destroy();
  }
  try {
    pipes.push(openPipe(outPath, O_WRONLY));
    pipes.push(openPipe(inPath, O_RDONLY));
  } catch {
    // It was killed just after it rang.
    exit();
    return;
  } finally {
    for (const file of [inPath, outPath]) rmSync(file, { force: true });
  }
  const [output, input] = pipes as [Socket, Socket];
  exits.add(exit);
  for (const pipe of pipes) pipe.on("error", exit).on("close", exit);
  output.write("\n");
  const app = createAgentApp(folder, { pid: Number(pid), exit, ended: ending.signal });
  app.connect(ndJsonStream(Writable.toWeb(output), Readable.toWeb(input))).closed.then(exit, exit);
}

function openPipe(path: string, mode: number): Socket {
  const writable = mode === O_WRONLY;
  return new Socket({ fd: openSync(path, mode | O_NONBLOCK), readable: !writable, writable });
}
