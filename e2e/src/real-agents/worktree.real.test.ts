import { realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { agentUser } from "./agent-user.fixture.ts";

test("Gemini CLI trusts a worktree of a trusted clone, and open goes on with its conversation", async () => {
  const user = await agentUser("gemini");
  user.setUpAgent({ trusted: [realpathSync(user.workspace)] });

  // It refuses this mode in a folder that it does not trust.
  expect(await user.run(["run", "--mode", "autoEdit", "Look around."])).toMatchObject({ code: 0 });
  await user.untilAsleep();

  const { sessionId } = await user.latest();
  const { code, stderr } = await user.run(["open", sessionId], { input: "And now?" });
  expect(code, stderr).toBe(0);
  expect(user.promptsWith("And now?")[0].history.join()).toContain("Look around.");
});
