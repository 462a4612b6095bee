import { startBotApi } from "@homeward/adapter/platforms.fixture";
import { clientOf, createWorld, type World, type WorldOptions } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { onTestFinished } from "vitest";

export const maintainer = { id: "42", name: "Maintainer" };
export const reviewer = { id: "43", name: "Reviewer" };
export const outsider = { id: "44", name: "Outsider" };

export const ASKS_TO_PUSH = [
  { kind: "shell", command: "git push", ask: true, result: { output: "", exitCode: 0 } },
  { kind: "reply", text: "Pushed." },
] as const;

/** The real daemon and adapter on a virtual clock, with a Telegram bot beside the GitHub channel. */
export async function telegramWorld(settings: object = {}, options: WorldOptions = {}) {
  let world: World;
  const telegram = await startBotApi(() => world.clock.now());
  onTestFinished(telegram.close);
  const allowedUsers = [maintainer.id, reviewer.id];
  const config: Record<string, unknown> = {
    ...telegram.config,
    allowedUsers,
    multiSession: true,
    ...settings,
  };
  world = await createWorld({ ...options, otherChannels: { telegram: config }, elsewhere: fetch });
  const daemon = clientOf(world.daemon);
  let read = 0;

  /** Polls until the bot falls silent, and returns what it has said since the last call. */
  async function hear() {
    for (let quiet = 0, count = -1; quiet < 2; count = telegram.messages.length) {
      await world.poll();
      quiet = telegram.messages.length === count ? quiet + 1 : 0;
    }
    const unread = telegram.messages.slice(read);
    read = telegram.messages.length;
    return unread.map(({ shown }) => shown);
  }

  return {
    world,
    telegram,
    daemon,
    agent: world.daemon.agent,
    /** A change counts from the next restart. */
    config,
    hear,
    say(text: string, person = maintainer, where = "direct") {
      telegram.say(person, where === "group" ? `@homeward_bot ${text}` : text, where);
      return hear();
    },
    /** The session whose agent received exactly this prompt. */
    sessionOf: (text: string) =>
      world.daemon.agent.prompts().find((prompt) => prompt.text === text)!.sessionId!,
    sessions: async () => (await unwrap(daemon.GET("/sessions"))).sessions,
  };
}

export function requestIdIn(messages: string[]) {
  return /^Request: (\S+)$/m.exec(messages.join("\n"))![1]!;
}
