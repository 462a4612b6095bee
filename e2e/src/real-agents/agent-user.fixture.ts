import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent, type RealAgentName } from "@homeward/testkit/real-agents";
import { expect, onTestFailed, onTestFinished } from "vitest";
import { userInClone } from "../binding/user.fixture.ts";

/** A user whose agent is a real one, on the scripted model, with the daemon running. */
export async function agentUser(name: RealAgentName, settings = {}) {
  const user = await userInClone();
  const model = await startModel();
  onTestFinished(model.close);
  const place = {
    home: join(user.root, name),
    modelUrl: model.baseUrl,
    path: user.env.PATH,
    trusted: [user.root],
  };
  const setUpAgent = (more = {}) => prepareRealAgent(name, { ...place, ...more });
  user.configure({ ...user.config, agents: { [name]: setUpAgent(settings) } });

  let daemon = await user.serve();
  onTestFailed(() => console.error(daemon.output.stderr));

  /** A command that runs until `open` is called, or the test's folder is gone. */
  function gate(label: string) {
    const [script, pidFile, mark] = ["sh", "pid", "open"].map((end) =>
      join(user.root, `${label}.${end}`),
    );
    const wait = `while [ -e '${script}' ] && [ ! -e '${mark}' ]; do sleep 0.2; done`;
    writeFileSync(script, `echo $$ > '${pidFile}'\n${wait}\n`);
    writeFileSync(pidFile, "");
    return {
      command: `sh ${script}`,
      open: () => writeFileSync(mark, ""),
      /** Resolves with the id of its process. */
      async reached() {
        await expect.poll(() => readFileSync(pidFile, "utf8")).toMatch(/\d\n/);
        return Number(readFileSync(pidFile, "utf8"));
      },
    };
  }

  const latest = async () => (await user.sessions())[0];
  const events = async () => (await unwrap(user.client().GET("/channels/events"))).events;

  return {
    ...user,
    model,
    setUpAgent,
    gate,
    latest,
    eventAbout: async (text: string) =>
      (await events()).find((event) => event.summary.includes(text)),
    promptsWith: (text: string) => model.prompts().filter((prompt) => prompt.text.includes(text)),
    untilAsleep: () => expect.poll(latest).toMatchObject({ state: "dormant", busy: false }),

    /** Waits for the next permission request, allows it once, and returns what it showed. */
    async allow() {
      await expect.poll(latest).toMatchObject({ permissions: [{}] });
      const { sessionId: id, permissions } = await latest();
      const [{ requestId, options, details }] = permissions;
      const { optionId } = options.find(({ kind }) => kind === "allow_once");
      await unwrap(
        user.client().POST("/session/{id}/permission/{requestId}", {
          params: { path: { id, requestId } },
          body: { outcome: { outcome: "selected", optionId } },
        }),
      );
      return details;
    },

    async killAndRestart() {
      await daemon.stop("SIGKILL");
      daemon = await user.serve();
    },
  };
}

export type AgentUser = Awaited<ReturnType<typeof agentUser>>;
