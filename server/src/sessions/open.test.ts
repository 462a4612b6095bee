import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { startDaemon, type TestDaemon } from "../testing/daemon.fixture.ts";

const sessionsOf = async (daemon: TestDaemon) => (await daemon.get("/sessions")).sessions;
const workspacesOf = async (daemon: TestDaemon) =>
  (await daemon.get("/workspaces")).workspaces.map(({ cwd }) => cwd);

test("a key makes one session, whether it is repeated at once or after a crash", async () => {
  const daemon = await startDaemon();
  const create = () => daemon.createSession({ idempotencyKey: "k" });

  const made = await Promise.all([create(), create(), create()]);
  await daemon.crash();
  made.push(await create());

  expect(new Set(made.map(({ id }) => id)).size).toBe(1);
  expect(await sessionsOf(daemon)).toHaveLength(1);
});

test("a directory is trusted only once its session has started, and a failure spends no key", async () => {
  const daemon = await startDaemon({ machine: { ...createMemoryMachine(), env: { HOME: "/me" } } });
  const request = { cwd: "~/notes", trust: true, idempotencyKey: "k" };

  daemon.agents.start = "fails";
  expect((await daemon.post("/session", request)).status).toBe(503);
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets"]);

  daemon.agents.start = "works";
  expect((await daemon.post("/session", request)).body.workspaceCwd).toBe("/me/notes");
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets", "/me/notes"]);
});

test("trust does not overrule the config file", async () => {
  const workspaces = ["/a", "/b"].map((cwd) => ({ cwd, trusted: false }));
  const daemon = await startDaemon({ workspaces });
  const { body } = await daemon.post("/session", { cwd: "/b", trust: true });
  expect(body.code).toBe("untrusted_workspace");
});

test("a caller who hangs up ends the agent that is starting, and leaves nothing", async () => {
  const daemon = await startDaemon();
  daemon.agents.start = "hangs";
  const caller = new AbortController();
  const answer = daemon.request("POST", "/session", { cwd: "/a", trust: true }, {}, caller.signal);
  await expect.poll(() => daemon.agents.running.size).toBe(1);

  caller.abort();
  await answer;

  expect(daemon.agents.running.size).toBe(0);
  expect(await sessionsOf(daemon)).toEqual([]);
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets"]);
});

test("a caller who hangs up ends the worktree's set-up, and leaves no branch", async () => {
  const setup = ["sh", "-c", "touch ../../setting-up; exec sleep 600"];
  const daemon = await daemonInClone({ worktree: { copy: [], setup } });
  const caller = new AbortController();
  const answer = daemon.request("POST", "/session", { worktree: {} }, {}, caller.signal);
  await expect.poll(() => existsSync(join(daemon.cwd, "setting-up"))).toBe(true);

  caller.abort();
  await answer;

  expect([daemon.git("branch"), daemon.agents.history]).toEqual(["* main", []]);
});

test("why an agent cannot start is kept, through a restart, until it does", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.detach();
  daemon.agents.start = "fails";
  await session.resume();
  await daemon.crash();
  expect((await session.describe()).startFailure).toContain("it exited with code 1");

  daemon.agents.start = "works";
  await session.resume();
  expect((await session.describe()).startFailure).toBeUndefined();
});

test("an abandoned start leaves nothing, but for what was used or was trusted before", async () => {
  const daemon = await startDaemon();
  await daemon.post("/workspaces", { cwd: "/known" });
  const start = (cwd: string) => daemon.createSession({ cwd, trust: true, idempotencyKey: cwd });
  await start("/new");
  await start("/known");
  const used = await start("/used");
  await used.prompt("Hello.");

  for (const idempotencyKey of ["/new", "/new", "/known", "/used", "/never"])
    expect((await daemon.post("/sessions/abandon", { idempotencyKey })).status).toBe(204);

  expect(await sessionsOf(daemon)).toMatchObject([{ sessionId: used.id }]);
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets", "/known", "/used"]);
});

test("an adopted session's directory is trusted only once the agent has restored it", async () => {
  const daemon = await startDaemon();
  const request = { cwd: "/notes", sessionId: "begun", trust: true };
  expect((await daemon.get("/sessions/adoptable?cwd=/notes")).code).toBe("workspace_mismatch");
  await daemon.get("/sessions/adoptable?cwd=/notes&trust=true");
  expect((await daemon.post("/sessions/adopt", request)).body.code).toBe("session_not_found");
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets"]);

  daemon.agents.conversations.add("begun");
  expect((await daemon.post("/sessions/adopt", request)).body.workspaceCwd).toBe("/notes");
  expect(await workspacesOf(daemon)).toEqual(["/srv/widgets", "/notes"]);
});
