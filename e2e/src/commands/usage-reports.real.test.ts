import { unwrap } from "@homeward/sdk";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

const PATIENT = { timeout: 200_000 };
/** What Claude Code takes one answer of the scripted model to cost. */
const REQUEST_USD = 0.000012;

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

  const turns = [await usageOfTurn(), await usageOfTurn()];
  await daemon.stop();
  daemon = await user.serve();
  await unwrap(daemon.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} }));
  turns.push(await usageOfTurn());

  const usage = { tokens: 2, cost: { amount: expect.any(Number), currency: "USD" } };
  expect(turns).toEqual([usage, usage, usage]);
  // It also asks for a title at each turn, and pays for that in the same turn or in the next.
  const paidFor = turns.reduce((sum, { cost }) => sum + Math.round(cost.amount / REQUEST_USD), 0);
  expect(paidFor).toBeGreaterThanOrEqual(model.prompts().length);
  expect(paidFor).toBeLessThanOrEqual(model.requests().length);
}, 600_000);
