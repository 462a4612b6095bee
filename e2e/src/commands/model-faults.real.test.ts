import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent, REAL_AGENTS } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { boundSession, gitHubUser, untilDormant } from "../user/github-user.fixture.ts";

async function userOf(name) {
  const model = await startModel();
  onTestFinished(() => model.close());
  const home = join(scratchFolder(), "home");
  const prepare = () => prepareRealAgent(name, { home, modelUrl: model.baseUrl });
  const user = await gitHubUser();
  const use = (agent) => user.configure({ ...user.config, agents: { [name]: agent } });
  use(prepare());
  return { model, home, prepare, user, use };
}

test.each(REAL_AGENTS)(
  "%s: each fault of its model has its cause, and a lost history gets a fresh conversation",
  async (name) => {
    const { model, home, prepare, user } = await userOf(name);
    const { client } = await user.serve();
    const id = await boundSession(client, user.pr, "Make uploads retry.");
    const params = { path: { id } };
    const resume = () => client.POST("/session/{id}/resume", { params, body: {} });
    const hold = async () => (await unwrap(client.GET("/session/{id}", { params }))).hold?.cause;

    async function turn(text: string) {
      const body = { prompt: [{ type: "text" as const, text }] };
      const { promptId } = await unwrap(client.POST("/session/{id}/prompt", { params, body }));
      const read = () =>
        unwrap(
          client.GET("/session/{id}/turns/{promptId}", { params: { path: { id, promptId } } }),
        );
      await expect
        .poll(async () => (await read()).state, { timeout: 2 * MINUTE_MS })
        .toMatch(/completed|failed|cancelled/);
      return read();
    }
    async function meeting(fault) {
      model.fail(fault);
      return turn(`Meet ${fault.kind}.`);
    }

    await unwrap(resume());
    const resetsAt = Date.now() + 3 * HOUR_MS;
    const limited = await meeting({ kind: "usage_limit", resetsAt });
    expect(limited).toMatchObject({ state: "failed", cause: "usage_limit" });
    // Gemini CLI does not say when a daily quota resets.
    const expectedAt = name === "gemini" ? Date.now() + MINUTE_MS : resetsAt;
    expect(Math.abs(Date.parse(limited.retryAt) - expectedAt)).toBeLessThan(2 * MINUTE_MS);
    expect(await meeting({ kind: "rate_limit" })).toMatchObject({ cause: "usage_limit" });
    expect(await meeting({ kind: "outage" })).toMatchObject({ cause: "outage" });
    expect(await meeting({ kind: "empty" })).toMatchObject({ cause: "no_output" });
    expect(await meeting({ kind: "login" })).toMatchObject({
      cause: "login",
      error: expect.stringContaining(`Log in with \`${name}`),
    });
    expect(await hold()).toBe("login");

    model.recover();
    expect(await turn("Go on.")).toMatchObject({ state: "completed" });
    expect(model.prompts().at(-1).history.join()).toContain("Make uploads retry.");
    expect(await hold()).toBeUndefined();

    await unwrap(client.DELETE("/session/{id}", { params }));
    await untilDormant(client, id);
    rmSync(home, { recursive: true });
    prepare();
    expect((await resume()).error).toMatchObject({ hold: { cause: "lost_history" } });
    expect((await user.run(["fresh", id])).code).toBe(0);
    await unwrap(resume());
    expect(await turn("Begin again.")).toMatchObject({ state: "completed" });
    expect(model.prompts().at(-1).text).toContain(user.pr.url);
  },
  8 * MINUTE_MS,
);

// opencode opens a session whether or not it has a key, so only a turn finds that out.
test.each(REAL_AGENTS.filter((name) => name !== "opencode"))(
  "%s: doctor finds it logged out, with no call to its model",
  async (name) => {
    const { model, home, prepare, user, use } = await userOf(name);
    const agent = prepare();
    async function finding() {
      const { findings } = JSON.parse((await user.run(["doctor", "--json"])).stdout);
      return findings.find(({ subject }) => subject === `agent ${name}`);
    }
    expect((await finding()).verdict).not.toBe("fault");

    // Codex and Copilot need no login for a provider of the user's own.
    if (name === "codex")
      appendFileSync(join(home, ".codex/config.toml"), "\nrequires_openai_auth = true\n");
    const kept = Object.entries(agent.env).filter(
      ([key]) => !/KEY|TOKEN|COPILOT_(PROVIDER|OFFLINE)/.test(key),
    );
    use({ ...agent, env: Object.fromEntries(kept) });

    expect(await finding()).toMatchObject({
      verdict: "fault",
      remedy: expect.stringContaining(`Log in with \`${name}`),
    });
    expect(model.requests()).toEqual([]);
  },
  3 * MINUTE_MS,
);
