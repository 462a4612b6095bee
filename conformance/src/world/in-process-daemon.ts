import type { Clock, Log } from "@homeward/base";
import { createDaemon, createMemoryMachine } from "@homeward/server";
import type { DaemonHost } from "./daemon-host.ts";
import { type Disk, takeDisk } from "./disk.ts";
import { Killed, type Life, startProcess } from "./life.ts";
import { createMemoryAgent, type MemoryAgent } from "./memory-agent.ts";
import { createMemoryClone, type MemoryClone } from "./memory-clone.ts";
import { networkError } from "./network.ts";
import { createUserTerminals, type UserTerminals } from "./user-terminals.ts";
import { untilQuiet } from "./virtual-clock.ts";

export interface InProcessDaemon extends DaemonHost {
  agent: MemoryAgent;
  terminals: UserTerminals;
  clone: MemoryClone;
  disk: Disk;
  /** What it wrote for its agents to read, by path. */
  files: Map<string, string>;
}

export interface DaemonSetUp {
  port: number;
  clock: Clock;
  newId: () => string;
  log: Log;
  maxPendingTurns?: number | undefined;
  maxLiveSessions?: number | undefined;
  maxWaitingSessions?: number | undefined;
}

const WORKSPACE = "/srv/widgets";
const OTHER_WORKSPACE = "/mnt/widgets";

/** The real daemon, with no disk, socket or child process. `start()` runs it. */
export function createInProcessDaemon({ port, clock, ...rest }: DaemonSetUp): InProcessDaemon {
  const disk = takeDisk("daemon");
  const machine = createMemoryMachine();
  const clone = createMemoryClone(clock, machine);
  const [agent, transportFor] = createMemoryAgent(clone.branch);
  const secrets = { token: `token-${port}`, relayCredential: `relay-${port}` };
  const baseUrl = `http://127.0.0.1:${port}`;
  const hookToken = `hook-${port}`;
  const terminals = createUserTerminals({ clock, agent, baseUrl, hookToken, send });
  let isCatalogBroken = false;
  let running: { life: Life; app: ReturnType<typeof createDaemon>["app"] } | undefined;
  const isUp = (): boolean => running !== undefined && !running.life.isOver();

  async function resolve(path: string): Promise<string> {
    if (isCatalogBroken && path === OTHER_WORKSPACE) throw new Error("EIO: i/o error");
    return path;
  }

  const files = new Map<string, string>();
  async function writePromptFile(cwd: string, text: string): Promise<string> {
    const path = `${cwd}/file-${files.size + 1}.txt`;
    files.set(path, text);
    return path;
  }

  async function boot(life: Life): Promise<void> {
    const daemon = createDaemon({
      ...rest,
      ...secrets,
      hookToken,
      // A daemon that has been killed crosses nothing off.
      missedReports: async () =>
        (await terminals.missedReports()).map((one) => ({
          ...one,
          crossOff: life.guard(one.crossOff),
        })),
      connection: life.connection,
      clock: life.clock,
      agents: transportFor(life),
      directories: { resolve },
      machine: {
        ...machine,
        writePromptFile,
        files: { ...machine.files, ...terminals.files },
        programs: terminals.programs,
        processStartedAt: terminals.processStartedAt,
        git: { ...machine.git, ...clone.git },
        // It knows of no pull request, so a binding keeps the state that it was given.
        gh: { ...machine.gh, ...clone.gh, statuses: async () => [] },
      },
      workspaces: [WORKSPACE, OTHER_WORKSPACE].map((cwd) => ({ cwd, trusted: true })),
      defer: (work) => queueMicrotask(life.guard(work)),
    });
    await daemon.start();
    running = { life, app: daemon.app };
  }

  async function send(request: Request): Promise<Response> {
    if (running === undefined || !isUp()) throw networkError("ECONNREFUSED");
    const { life, app } = running;
    request.headers.set("host", `127.0.0.1:${port}`);
    return life
      .during(async () => app.fetch(request))
      .catch((error) =>
        Promise.reject(error instanceof Killed ? networkError("ECONNRESET") : error),
      );
  }

  return {
    ...secrets,
    baseUrl,
    terminals,
    workspace: WORKSPACE,
    otherWorkspace: OTHER_WORKSPACE,
    agent,
    clone,
    disk,
    files,
    send,
    isUp,
    idle: untilQuiet,
    kill: async () => running?.life.end(),
    start: async () => (isUp() ? undefined : startProcess(clock, disk, boot)),
    async breakCatalog(): Promise<void> {
      isCatalogBroken = true;
    },
    async healCatalog(): Promise<void> {
      isCatalogBroken = false;
    },
  };
}
