import { realpathSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userInClone } from "./user.fixture.ts";

test("after the home folder is moved, a worktree session still hears of its PR, where it was", async () => {
  const { agent, run, serve, start, sessions, repository, root, home, git } = await userInClone();
  const pr = repository.openPull({ number: 7 });
  const before = await serve();
  await run(["run", "--worktree", "fix", "/review 7"]);
  const [{ cwd }] = await sessions();
  await before.stop();

  const moved = join(realpathSync(root), "new home");
  renameSync(home.folder, moved);
  await start(["serve", "--port", "0", "--home", moved]).waitFor(/listening/);
  pr.failCheck("lint");

  await expect.poll(agent.prompts).toHaveLength(2);
  expect(agent.prompts()[1]).toMatchObject({
    text: expect.stringContaining("CI / lint"),
    history: ["/review 7"],
  });
  expect(git("worktree", "list")).toContain(cwd);
});
