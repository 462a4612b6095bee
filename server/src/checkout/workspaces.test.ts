import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { localDirectories } from "../machine/files.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

const WIDGETS = { cwd: "/srv/widgets", trusted: true };
const GEARS = { cwd: "/srv/gears", trusted: true };

test.each([
  [undefined, 200, undefined],
  ["/srv/widgets/packages/api", 200, undefined],
  ["/srv/widgets/vendor/lib", 403, "untrusted_workspace"],
  ["/srv/widgets-2", 400, "workspace_mismatch"],
  ["widgets", 400, "workspace_mismatch"],
])("a session in %s is answered with %i", async (cwd, status, code) => {
  const vendor = { cwd: "/srv/widgets/vendor", trusted: false };
  const daemon = await startDaemon({ workspaces: [{ ...WIDGETS, trusted: false }, vendor] });
  const answer = await daemon.post("/session", { cwd });
  expect([answer.status, answer.body.code]).toEqual([status, code]);
});

test("a registered workspace outlives a restart, and registering changes no trust", async () => {
  const daemon = await startDaemon({ workspaces: [WIDGETS, { ...GEARS, trusted: false }] });

  await daemon.post("/workspaces", { cwd: "/srv/springs" });
  await daemon.post("/workspaces", { cwd: GEARS.cwd });
  await daemon.crash();

  expect(await daemon.get("/workspaces")).toEqual({
    workspaces: [
      { ...WIDGETS, primary: true },
      { ...GEARS, trusted: false, primary: false },
      { cwd: "/srv/springs", trusted: true, primary: false },
    ],
    agents: ["test"],
    installedAgents: ["test"],
    defaultAgent: "test",
  });
});

async function followerAfterRestartWith(workspaces) {
  const daemon = await startDaemon({ workspaces: [WIDGETS, GEARS] });
  const session = await daemon.createSession({ cwd: GEARS.cwd });
  await session.bind(7);
  await daemon.crash({ workspaces });
  return { daemon, session };
}

test("a follower whose workspace was taken out of the config file does not wake, and stays listed", async () => {
  const { daemon, session } = await followerAfterRestartWith([WIDGETS]);

  expect((await session.resume()).body.code).toBe("workspace_not_found");
  expect(await daemon.snapshot()).toMatchObject({
    bindings: [{ sessionId: session.id, prs: [{ number: 7 }] }],
    partial: false,
  });
});

test("a follower whose workspace is no longer trusted makes the snapshot partial, until it is archived", async () => {
  const { daemon, session } = await followerAfterRestartWith([
    WIDGETS,
    { ...GEARS, trusted: false },
  ]);

  expect((await session.resume()).body.code).toBe("untrusted_workspace");
  expect(await daemon.snapshot()).toEqual({
    bindings: [],
    partial: true,
    partialReason: expect.stringContaining("/srv/gears is not trusted"),
  });
  await daemon.post("/sessions/archive", { sessionIds: [session.id] });
  expect(await daemon.snapshot()).toEqual({ bindings: [], partial: false });
});

test("a workspace that cannot be read makes the snapshot partial and resumes wait, until it is back", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.detach();

  daemon.missingDirectories.add(WIDGETS.cwd);
  expect(await daemon.snapshot()).toMatchObject({
    partial: true,
    partialReason: expect.stringContaining("/srv/widgets cannot be read"),
  });
  expect((await session.resume()).body.code).toBe("workspace_runtime_unavailable");

  daemon.missingDirectories.clear();
  expect((await daemon.snapshot()).partial).toBe(false);
  expect((await session.resume()).status).toBe(200);
});

test("a registered clone that was removed makes the snapshot partial only while it has a follower", async () => {
  const daemon = await startDaemon();
  await daemon.post("/workspaces", { cwd: GEARS.cwd });
  const session = await daemon.createSession({ cwd: GEARS.cwd });
  await session.bind(7);

  daemon.missingDirectories.add(GEARS.cwd);
  expect((await daemon.snapshot()).partial).toBe(true);
  await daemon.post("/sessions/archive", { sessionIds: [session.id] });
  expect((await daemon.snapshot()).partial).toBe(false);
});

test("a resume that names another workspace is refused", async () => {
  const daemon = await startDaemon({ workspaces: [WIDGETS, GEARS] });
  const session = await daemon.createSession();
  expect((await session.resume({ cwd: GEARS.cwd })).body.code).toBe("workspace_mismatch");
});

test("a directory is the same workspace through a link or with a trailing slash, and a file is none", async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "homeward-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [real, link, file] = [join(root, "real"), join(root, "link"), join(root, "file")];
  mkdirSync(real);
  symlinkSync(real, link);
  writeFileSync(file, "", { mode: 0o755 });
  const workspaces = [{ cwd: link, trusted: true }];
  const daemon = await startDaemon({ directories: localDirectories, workspaces });

  expect((await daemon.post("/session", { cwd: `${real}/` })).body.workspaceCwd).toBe(real);
  expect((await daemon.post("/workspaces", { cwd: link })).body.primary).toBe(true);
  expect((await daemon.post("/workspaces", { cwd: file })).status).toBe(400);
});
