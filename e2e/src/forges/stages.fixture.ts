import { join } from "node:path";
import { SECOND_MS } from "@homeward/base";
import { createWorld, type World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect } from "vitest";
import { afterPoll, boundSession, untilDormant } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

export type Done = Promise<unknown> | unknown;

interface Thread {
  reply(login: string, body: string): Done;
  resolve(): Done;
}

interface Editable {
  edit(body: string): Done;
}

interface ReviewDetails {
  verdict?: "approved" | "changes_requested";
  body?: string;
  comments?: { body: string; line: number }[];
}

/** A pull request by `maintainer`, where `reviewer` may push and anyone else may only read. */
export interface StoryPull {
  number: number;
  url: string;
  comment(login: string, body: string): Promise<Editable> | Editable;
  setStatus(context: string, state: "failure", description: string): Done;
  review(
    login: string,
    details: ReviewDetails,
  ): Promise<{ threads: Thread[] }> | { threads: Thread[] };
  /** CI has the jobs `lint` and `test`. `lint` passes, and `test` fails if it is given a log. */
  runCi(failureLog?: string): Done;
  push(): Done;
  conflict(): Done;
  merge(): Done;
  close(): Done;
}

/** A real forge calls `url`. A stub's webhooks go through `send`. */
interface Receiver {
  url: string;
  secret: string;
  send(request: Request): Promise<unknown>;
}

export interface StoryForge {
  /** The keys that take a channel to this forge. */
  channel: { type: string; baseUrl: string; token: string };
  pr: StoryPull;
  /** How a channel in this process reaches it, unless it is the world's own GitHub. */
  fetch?(request: Request): Promise<Response>;
  /** The forge tells the receiver of whatever `happen` does. */
  withWebhooks(receiver: Receiver, happen: () => Done): Promise<void>;
}

interface Beginning {
  ci?: boolean;
  /** What happens before a session binds the pull request. */
  before?(pr: StoryPull, nextSecond: () => Promise<void>): Done;
}

/** Begins a story: a sleeping session follows the forge's pull request. */
export type FollowPr = (beginning?: Beginning) => Promise<
  StoryForge & {
    received(): string[];
    /** Waits for a prompt with this text, and then for any repeat of it. Returns the one. */
    hearsOnce(text: string): Promise<string>;
    /** Kills Homeward, and starts it again. */
    restart(meanwhile: () => Done): Promise<void>;
    /** From now on only webhooks bring news. */
    stopPolling(): Promise<Receiver>;
  }
>;

const SECRET = "a webhook secret";
const WATCHING = {
  deliverToBoundSessions: true,
  senderPolicy: "writers",
  prWatchEvents: ["ci_failure", "ci_passed", "merge_conflict", "head_change", "state_change"],
};

function theOneWith(text: string, prompts: string[]) {
  const holding = prompts.filter((prompt) => prompt.includes(text));
  expect(holding).toHaveLength(1);
  return holding[0]!;
}

/** For a stub: in this process and on a virtual clock, where a story takes milliseconds. */
export function inProcess(setUp: (world: World) => StoryForge): FollowPr {
  return async ({ before } = {}) => {
    const otherChannels: Record<string, unknown> = {};
    const world = await createWorld({
      channel: { deliverToBoundSessions: false, prWatchEvents: [] },
      otherChannels,
      elsewhere: (request) => forge.fetch!(request),
    });
    const forge = setUp(world);
    otherChannels.forge = { ...forge.channel, ...WATCHING, webhookSecret: SECRET };
    await world.restart();
    await before?.(forge.pr, () => world.clock.advance(SECOND_MS));
    const session = await world.startSession();
    await session.bind(forge.pr);
    await world.poll();

    async function send(request: Request) {
      await world.adapter.call(({ receiveWebhook }) => receiveWebhook("forge", request));
      await world.clock.advance(5 * SECOND_MS);
    }

    return {
      ...forge,
      received: session.received,
      async hearsOnce(text) {
        await world.poll(4);
        return theOneWith(text, session.received());
      },
      async restart(meanwhile) {
        world.adapter.kill();
        await meanwhile();
        await world.restart();
      },
      stopPolling: async () => ({ url: "http://hook.invalid/", secret: SECRET, send }),
    };
  };
}

/** For a server: through the real command, with a scripted agent. */
export function throughCommand(setUp: (needs: { ci: boolean }) => Promise<StoryForge>) {
  return async ({ ci = false, before }: Beginning = {}) => {
    const forge = await setUp({ ci });
    const user = scratchHome();
    const agent = createScriptedAgent(join(user.root, "agent"));
    const configure = (changes = {}) =>
      user.configure({
        agents: { scripted: { command: agent.command, args: agent.args } },
        workspaces: [{ cwd: user.workspace }],
        channels: { forge: { ...forge.channel, ...WATCHING, pollInterval: 500, ...changes } },
      });
    configure();
    await before?.(forge.pr, async () => {
      const second = Math.floor(Date.now() / SECOND_MS);
      await expect.poll(() => Date.now() / SECOND_MS).toBeGreaterThan(second + 1);
    });
    let daemon = await user.serve();
    const sessionId = await boundSession(daemon.client, forge.pr);
    const status = () => unwrap(daemon.client.GET("/channels"));
    await expect.poll(status).toMatchObject({ prs: [{ head: expect.any(String) }] });

    const received = () =>
      agent
        .prompts()
        .slice(1)
        .map(({ text }) => text);

    async function restart(meanwhile: () => Done) {
      await daemon.stop("SIGKILL");
      await meanwhile();
      daemon = await user.serve();
      await expect.poll(status).toMatchObject({ channels: [{ account: "maintainer" }] });
    }

    return {
      ...{ ...forge, received, restart, run: user.run },
      async hearsOnce(text: string) {
        await expect.poll(() => received().join()).toContain(text);
        await afterPoll(daemon.client);
        await untilDormant(daemon.client, sessionId);
        return theOneWith(text, received());
      },
      async stopPolling() {
        const webhookPort = await findFreePort();
        await restart(() =>
          configure({ webhookPort, webhookSecret: SECRET, pollInterval: 3_600_000 }),
        );
        return { url: `http://127.0.0.1:${webhookPort}/`, secret: SECRET, send: fetch };
      },
    };
  };
}
