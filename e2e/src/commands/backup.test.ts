import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { cloneOf } from "../user/checkout.fixture.ts";
import { afterPoll, gitHubUser } from "../user/github-user.fixture.ts";

test("a backup of a running daemon mends an emptied daemon.db, and only what came later repeats", async () => {
  const { serve, run, pr, promptsWith, root, home, workspace } = await gitHubUser();
  cloneOf("/nowhere/widgets", workspace);
  const first = await serve();
  // In a worktree, since the checkout's guard would take the lost turn for a person's, and wait.
  const { sessionId: id } = await unwrap(first.client.POST("/session", { body: { worktree: {} } }));
  const body = { pr: { number: pr.number, url: pr.url } };
  await unwrap(first.client.PATCH("/session/{id}/metadata", { params: { path: { id } }, body }));
  async function comment(text) {
    pr.comment("reviewer", text);
    await expect
      .poll(async () => (await first.client.GET("/channels/events")).data!.events)
      .toSatisfy(
        (events) =>
          promptsWith(text).length > 0 && events.every(({ reason }) => reason === "turn_ended"),
      );
  }
  await comment("Before.");
  const file = join(root, "my backup.tar.gz");

  expect((await run(["backup", file])).stdout).toContain("adapter.db, config.yaml, and daemon.db");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(home.folder).join()).not.toContain("backup");
  expect(await run(["backup", file])).toMatchObject({ code: 2 });
  expect((await fetch(`${first.baseUrl}/backup`, { method: "POST" })).status).toBe(401);
  await comment("After.");
  await first.stop();
  expect(await run(["backup", `${file}.2`])).toMatchObject({ code: 0 });

  writeFileSync(home.daemonDatabase, "");
  for (const _ of ["once", "and again"]) {
    expect(await run(["serve", "--port", "0"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("daemon.db is damaged: it is empty"),
    });
  }

  execFileSync("tar", ["-xzf", file, "-C", home.folder]);
  const second = await serve();
  await expect.poll(() => promptsWith("After.")).toHaveLength(2);
  await afterPoll(second.client);
  expect(promptsWith("Before.")).toHaveLength(1);

  await second.stop();
  rmSync(home.daemonDatabase);
  await serve();
  expect((await run(["status"])).stdout).toContain("daemon.db was missing");
});

test("a copy of the home folder does not reach the original's daemon, and a link to it does", async () => {
  const { serve, run, root, home } = await gitHubUser();
  await serve();
  cpSync(home.folder, join(root, "copy"), { recursive: true });
  symlinkSync(home.folder, join(root, "link"));

  expect((await run(["stop", "--home", join(root, "copy")])).stdout).toContain("is not running");
  expect(await run(["sessions", "--home", join(root, "link")])).toMatchObject({ code: 0 });
});
