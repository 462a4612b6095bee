import { copyFileSync, existsSync, mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { startBotApi } from "@homeward/adapter/platforms.fixture";
import { unwrap } from "@homeward/sdk";
import { expect, onTestFinished, test } from "vitest";
import { userInClone } from "../binding/user.fixture.ts";
import { afterPoll } from "../user/github-user.fixture.ts";
import { playSample } from "./sample-story.ts";

const RELEASED = join(import.meta.dirname, "../../releases/0.1.0");
const RECORDED_MS = Date.parse("2026-12-31T19:07:00Z");

test("on the baselines, topics and events of 0.1.0, nothing is told again, and news still comes", async () => {
  const { world, pr, working } = await playSample();
  using scratch = mkdtempDisposableSync(join(tmpdir(), "homeward-upgrade-"));
  copyFileSync(join(RELEASED, "adapter.db"), join(scratch.path, "adapter.db"));
  world.adapter.kill();
  const { database } = world.adapter.disk;
  database.prepare("ATTACH ? AS released").run(join(scratch.path, "adapter.db"));
  database.exec(`
    UPDATE subjects SET baseline = (SELECT baseline FROM released.subjects old WHERE old.node_id = subjects.node_id);
    UPDATE events SET (content, topic) = (SELECT content, topic FROM released.events old WHERE old.id = events.id);
    DELETE FROM topics;
    INSERT INTO topics SELECT * FROM released.topics;
    DETACH released`);
  expect(database.prepare("SELECT topic FROM topics").all()).toContainEqual({
    topic: `ci_failure ${pr.head}`,
  });

  await world.adapter.start();
  await working.release();
  await world.poll(2);
  const before = working.received().length;
  await unwrap(world.channels.POST("/channels/resume", { body: { pr: pr.url } }));
  await world.poll(3);
  expect(working.received().slice(before)).toEqual([expect.stringContaining("Merge conflict")]);
  expect(
    working
      .received()
      .join()
      .match(/unused variable|Nearly/g),
  ).toHaveLength(2);

  pr.resolveConflict();
  pr.push();
  pr.failCheck("lint");
  await world.poll(3);
  expect(working.received().at(-1)).toContain("CI failed");
});

/** Databases of format 1 with the recorded rows, as if those had been written a moment ago. */
function restoreChatAndWorktree(folder: string, values: Record<string, string>) {
  const ageMs = Date.now() - RECORDED_MS;
  for (const name of ["daemon", "adapter"]) {
    const rows = readFileSync(join(RELEASED, "chat-and-worktree", `${name}.sql`), "utf8")
      .replace(/\b1798\d{9}\b/g, (ms) => String(Number(ms) + ageMs))
      // A new stand-in for Telegram counts its messages from 1 again.
      .replaceAll("7000:42:", "7000:42:900")
      .replace(/\$([A-Z]+)/g, (_, key) => values[key] ?? key);
    copyFileSync(join(RELEASED, `${name}.db`), join(folder, `${name}.db`));
    using database = new DatabaseSync(join(folder, `${name}.db`), {
      enableForeignKeyConstraints: false,
    });
    const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
    database.exec(tables.map((table) => `DELETE FROM ${table.name};`).join("") + rows);
  }
}

test("the chat tasks of 0.1.0 go on, and so does its worktree's session, where it was", async () => {
  const telegram = await startBotApi(Date.now);
  onTestFinished(telegram.close);
  const { agent, config, git, home, repository, workspace, ...user } = await userInClone();
  const chat = { ...telegram.config, allowedUsers: ["42"], multiSession: true };
  const channels = { ...config.channels, telegram: chat };
  user.configure({ ...config, workspaces: [{ cwd: workspace }], channels });
  const pr = repository.openPull({ number: 7, branch: "worktree-fix" });
  const worktree = join(home.worktreesFolder, "widgets-a3ede7/fix");
  git("worktree", "add", "-b", "worktree-fix", worktree);
  restoreChatAndWorktree(home.folder, {
    HOME: home.folder,
    WORKSPACE: workspace,
    FORGE: new URL(pr.url).host,
    COMMIT: git("rev-parse", "HEAD"),
    UPLOADS: agent.addSession({ cwd: worktree, prompts: ["Make uploads retry"] }),
    DOCS: agent.addSession({ cwd: workspace, prompts: ["Write the docs"] }),
  });
  const sent = () => telegram.messages.map((message) => message.sent);

  const { client } = await user.serve();
  telegram.say({ id: "42", name: "Maintainer" }, "Add an example");
  await expect.poll(sent).toEqual(["[docs] Done."]);
  await afterPoll(client);
  pr.failCheck("lint");
  await expect.poll(sent).toEqual(["[docs] Done.", "[uploads] Done."]);

  expect(agent.prompts()).toMatchObject([
    { text: "Add an example", history: ["Write the docs"] },
    { text: expect.stringContaining("CI / lint"), history: ["Make uploads retry"] },
  ]);
  expect(agent.received()).toContainEqual(expect.objectContaining({ cwd: worktree }));
  await user.run(["sessions", "rm", "--force", "7"]);
  expect(existsSync(worktree)).toBe(false);
});
