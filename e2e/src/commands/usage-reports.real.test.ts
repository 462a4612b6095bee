import { unwrap } from "@homeward/sdk";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

const PATIENT = { timeout: 200_000 };

test("Claude Code's tokens and cost are each turn's own, in one process and in the next", async () => {
  const model = await startModel();
  onTestFinished(() => model.close());
  const user = scratchHome();
  const agent = prepareRealAgent("claude", { home: scratchFolder(), modelUrl: model.baseUrl });
  user.configure({ agents: { claude: agent }, workspaces: [{ cwd: user.workspace }] });
  let daemon = await user.serve();
  const { sessionId: id } = await unwrap(daemon.client.POST("/session", { body: {} }));

  async function usageOfTurn() {
    const body = { prompt: [{ type: "text" as const, text: "Say hello." }] };
    const { promptId } = await unwrap(
      daemon.client.POST("/session/{id}/prompt", { params: { path: { id } }, body }),
    );
    const params = { path: { id, promptId } };
    const turn = () => unwrap(daemon.client.GET("/session/{id}/turns/{promptId}", { params }));
    await expect.poll(turn, PATIENT).toMatchObject({ state: "completed" });
    return (await turn()).usage;
  }

  await usageOfTurn();
  const second = await usageOfTurn();
  expect(second).toEqual({ tokens: 2, cost: { amount: expect.any(Number), currency: "USD" } });
  await daemon.stop();
  daemon = await user.serve();
  await unwrap(daemon.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} }));
  expect(await usageOfTurn()).toEqual(second);
}, 600_000);
