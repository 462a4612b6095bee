import type { ChildProcess, ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type Client, createClient } from "@homeward/sdk";
import { createHome, type Home, writePrivateFile } from "../home/home-folder.ts";
import { spawnHomeward } from "../home/spawn-homeward.ts";

/** A real `homeward serve`, which keeps its address and token when it is started again. */
export interface DemoDaemon {
  baseUrl: string;
  token: string;
  client: Client;
  start(): Promise<void>;
  stop(signal: NodeJS.Signals): Promise<void>;
}

export async function startDemoDaemon(home: Home, config: object): Promise<DemoDaemon> {
  createHome(home);
  writePrivateFile(home.configFile, JSON.stringify(config, null, 2));
  const token = randomUUID();
  let running = await launch(home, token, "0");
  const { baseUrl } = running;

  return {
    baseUrl,
    token,
    client: createClient({ baseUrl, token }),
    async start(): Promise<void> {
      running = await launch(home, token, new URL(baseUrl).port);
    },
    async stop(signal: NodeJS.Signals): Promise<void> {
      running.child.kill(signal);
      await running.ended;
    },
  };
}

async function launch(
  home: Home,
  token: string,
  port: string,
): Promise<{ child: ChildProcess; baseUrl: string; ended: Promise<unknown> }> {
  const child = spawnHomeward(["serve", "--home", home.folder, "--port", port], {
    env: { ...process.env, HOMEWARD_TOKEN: token },
  });
  const { stdout, stderr } = child as ChildProcessWithoutNullStreams;
  const ended = once(child, "exit");
  const log = text(stderr);
  for await (const line of createInterface({ input: stdout })) {
    const baseUrl = /^listening on (\S+)/.exec(line)?.[1];
    if (baseUrl !== undefined) return { child, baseUrl, ended };
  }
  throw new Error(`The demo's daemon could not start. It said:\n${await log}`);
}
