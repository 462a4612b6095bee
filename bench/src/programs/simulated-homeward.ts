// The daemon and the adapter on a clock that the benchmark sets. Nothing else lives in this
// process, so its memory and its open files are theirs.
import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { channelsSchema, createAdapter } from "@homeward/adapter";
import { type Log, openDatabase } from "@homeward/base";
import { createVirtualClock } from "@homeward/conformance/world/virtual-clock.ts";
import { serve } from "@hono/node-server";
import { timeMs } from "../harness/alternate.ts";
import { embedDaemon } from "../harness/embedded-daemon.ts";
import type { Poll, SimulationSetUp, Vitals } from "../harness/simulation.ts";

const [port, home = "", setUp = ""] = process.argv.slice(2);
const { workspace, startMs, channel, accounts } = JSON.parse(setUp) as SimulationSetUp;
const { env } = process;
const token = env.TOKEN ?? "";
const clock = createVirtualClock(startMs);
const prompts: string[] = [];
const complaints: string[] = [];
let requestsUnderWay = 0;
let hasTimers = false;
const log: Log = { info() {}, warn: complain, error: complain };

const daemon = await embedDaemon({
  ...{ home, workspace, clock, log, token, env, accounts },
  connection: openDatabase(join(home, "daemon.db")),
  hear: (prompt) => prompts.push(prompt),
});
const adapter = await createAdapter({
  ...{ clock, log, fetch: countedFetch },
  channels: channelsSchema.parse({ forge: channel }),
  daemons: [{ baseUrl: `http://127.0.0.1:${port}`, token, relayCredential: token }],
  connection: openDatabase(join(home, "adapter.db")),
  newId: randomUUID,
});

daemon.app.route("/", adapter.routes);
daemon.app.post("/bench/poll/:atMs", async (c) => c.json(await poll(Number(c.req.param("atMs")))));
daemon.app.post("/bench/pass/:atMs", async (c) => c.json(await pass(Number(c.req.param("atMs")))));
daemon.app.get("/bench/vitals", async (c) => c.json(await takeVitals()));
serve({ fetch: daemon.app.fetch, hostname: "127.0.0.1", port: Number(port) });

function complain(fields: object, message: string): void {
  complaints.push(`${message} ${JSON.stringify(fields)}`);
}

/** A timer that fell due on the way runs once, on arrival. */
async function poll(atMs: number): Promise<Poll> {
  await daemon.idle();
  clock.jump(atMs - clock.now());
  await clock.advance(0);
  await daemon.idle();
  const pollMs = await timeMs(adapter.poll);
  await daemon.idle();
  return { pollMs, prompts: prompts.splice(0), complaints: complaints.splice(0) };
}

/** From the first call on, the adapter keeps its own time. The clock stands still while anyone works. */
async function pass(atMs: number): Promise<Omit<Poll, "pollMs">> {
  if (!hasTimers) await adapter.start();
  hasTimers = true;
  clock.jump(atMs - clock.now());
  await clock.advance(0);
  do await daemon.idle();
  while (requestsUnderWay > 0);
  return { prompts: prompts.splice(0), complaints: complaints.splice(0) };
}

async function countedFetch(...request: Parameters<typeof fetch>): Promise<Response> {
  requestsUnderWay += 1;
  try {
    const response = await fetch(...request);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    requestsUnderWay -= 1;
  }
}

async function takeVitals(): Promise<Vitals> {
  // The second collection takes what the first one's finalizers let go.
  for (const _pass of ["first", "second"]) {
    globalThis.gc?.();
    await daemon.idle();
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    heapBytes: heapUsed + external,
    residentBytes: rss,
    openFiles: readdirSync("/dev/fd").length,
    daemonDatabaseBytes: sizeWithLog("daemon.db"),
    adapterDatabaseBytes: sizeWithLog("adapter.db"),
  };
}

function sizeWithLog(name: string): number {
  return statSync(join(home, name)).size + statSync(join(home, `${name}-wal`)).size;
}
