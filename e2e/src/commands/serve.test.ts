import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { createBoundSessions, createClient, unwrap } from "@homeward/sdk";
import { expect, onTestFinished, test } from "vitest";
import { cloneOf } from "../user/checkout.fixture.ts";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

const modeOf = (path: string) => statSync(path).mode & 0o777;

test("with no config, token or agent it serves, writes a starter, and says what is missing", async () => {
  const user = scratchHome({ PATH: "" });
  const daemon = await user.serve();

  expect(await unwrap(daemon.client.GET("/health"))).toEqual({ status: "ok" });
  expect(modeOf(user.home.folder)).toBe(0o700);
  for (const entry of readdirSync(user.home.folder, { withFileTypes: true })) {
    const { name } = entry;
    const mode = entry.isDirectory() ? 0o700 : 0o600;
    expect([name, modeOf(join(user.home.folder, name))]).toEqual([name, mode]);
  }
  const { stdout, stderr } = await daemon.stop();
  expect(stdout).toBe(
    `listening on ${daemon.baseUrl}\npage: ${daemon.baseUrl}/#token=${daemon.token}\n`,
  );
  expect(stderr).toContain(`Wrote a starter config to ${user.home.configFile}`);
  expect(stderr).toContain("$GITHUB_TOKEN, which is not set");
  expect(stderr).toContain("No agent is installed.");
  expect(stderr).not.toContain(daemon.token);
  expect(readFileSync(user.home.configFile, "utf8")).toContain("publicReplies: false");
});

test("the generated token outlives a restart, and HOMEWARD_TOKEN takes its place", async () => {
  const user = scratchHome();
  const first = await user.serve();
  await first.stop("SIGKILL");
  const second = await user.serve();
  await second.stop();
  expect(second.token).toBe(first.token);

  const { baseUrl } = await user.serve([], { env: { HOMEWARD_TOKEN: "chosen" } });
  const ask = (token: string) => createClient({ baseUrl, token }).GET("/channels");
  expect((await ask("chosen")).response.status).toBe(200);
  expect((await ask(first.token)).response.status).toBe(401);
  expect((await user.run(["status"])).code).toBe(0);
});

test("a port in use is named, and nothing is created", async () => {
  const squatter = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  const { port } = squatter.address() as { port: number };
  const user = scratchHome();

  expect(await user.run(["serve", "--port", String(port)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} on 127.0.0.1 is already in use.`),
  });
  expect(existsSync(user.home.folder)).toBe(false);
});

test("an unknown config key is named, and nothing is created", async () => {
  const user = scratchHome();
  user.configure("\nworkspace: []\n");
  expect(await user.run(["serve", "--port", "0"])).toEqual({
    code: 2,
    stdout: "",
    stderr: `error: ${user.home.configFile}, line 2: unknown key "workspace". The nearest known key is "workspaces".\n`,
  });
  expect(readdirSync(user.home.folder)).toEqual(["config.yaml"]);
});

test("a second process is told that the home folder is taken, and the first goes on", async () => {
  const user = scratchHome();
  const { baseUrl } = await user.serve();
  for (const port of ["0", new URL(baseUrl).port]) {
    expect(await user.run(["serve", "--port", port])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Another Homeward process"),
    });
  }
  expect((await user.run(["status"])).stdout).toContain(`running at ${baseUrl}`);
});

test("a damaged database is named, and left as it is", async () => {
  const user = scratchHome();
  user.configure({});
  const garbage = "This is not a database. ".repeat(100);
  writeFileSync(user.home.daemonDatabase, garbage);
  expect(await user.run(["serve", "--port", "0"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${user.home.daemonDatabase} is damaged`),
  });
  expect(readFileSync(user.home.daemonDatabase, "utf8")).toBe(garbage);
});

test("damage that only a query meets is named too", async () => {
  const user = scratchHome();
  user.configure({});
  await (await user.serve()).stop();
  const path = user.home.daemonDatabase;
  const database = new DatabaseSync(path);
  const sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'agent_processes'";
  const pageBytes = Number(database.prepare("PRAGMA page_size").get()?.page_size);
  const start = (Number(database.prepare(sql).get()?.rootpage) - 1) * pageBytes;
  database.close();
  const damaged = readFileSync(path).fill(0xff, start, start + pageBytes);
  writeFileSync(path, damaged);

  expect((await user.run(["serve", "--port", "0"])).stderr).toContain(`${path} is damaged`);
  expect(readFileSync(path).equals(damaged)).toBe(true);
});

test("a missing agent is named at the start, and again to whoever asks for a session", async () => {
  const user = scratchHome();
  user.configure({
    agents: { mine: { command: "no-such-agent" } },
    workspaces: [{ cwd: user.workspace }],
  });
  const { client, stop } = await user.serve();
  await expect(unwrap(client.POST("/session", { body: {} }))).rejects.toThrow("no-such-agent");
  expect(await unwrap(client.GET("/sessions"))).toEqual({ sessions: [] });
  expect((await stop()).stderr).toContain("its command, no-such-agent, was not found");
});

test("SIGTERM ends it cleanly in the middle of a turn, and leaves no agent behind", async () => {
  const user = await gitHubUser();
  user.agent.on("Long task", { kind: "hold", gate: "never" });
  const daemon = await user.serve();
  const sessionId = await boundSession(daemon.client, user.pr);
  await createBoundSessions(daemon).deliverPrompt(sessionId, "Long task");
  await expect.poll(() => user.promptsWith("Long task")).toHaveLength(1);

  expect((await daemon.stop("SIGTERM")).code).toBe(0);
  expect(() => process.kill(user.promptsWith("Long task")[0]!.pid, 0)).toThrow("ESRCH");
  expect(existsSync(user.home.ownerFile)).toBe(false);
});

test("SIGTERM ends it cleanly while gh hangs", async () => {
  const user = scratchHome();
  const started = join(user.root, "gh-started");
  const gh = `#!/bin/sh\ntouch '${started}'\nexec sleep 60\n`;
  writeFileSync(join(user.root, "gh"), gh, { mode: 0o755 });
  cloneOf("https://github.com/acme/widgets", user.workspace);
  user.configure({ workspaces: [{ cwd: user.workspace }] });
  const daemon = await user.serve([], { env: { PATH: `${user.root}:${process.env.PATH}` } });
  daemon.client.POST("/sessions/backfill-prs").catch(() => {});
  await expect.poll(() => existsSync(started)).toBe(true);

  expect((await daemon.stop("SIGTERM")).code).toBe(0);
});
