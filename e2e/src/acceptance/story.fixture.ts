import { MINUTE_MS } from "@homeward/base";
import {
  createWorld,
  type World,
  type WorldOptions,
  type WorldSession,
} from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import type { Exchange, PullDetails, StubSubject } from "@homeward/testkit/github-stub";
import { expect } from "vitest";

export const PUBLIC = { publicReplies: true };

/** A session that has bound a pull request, which the adapter has seen. */
export async function followedPr(options: WorldOptions & { pull?: PullDetails } = {}) {
  const world = await createWorld(options);
  const pr = world.openPull(options.pull);
  const session = await world.startSession();
  await session.bind(pr);
  await world.poll(2);
  return { world, pr, session, repository: world.github.repository() };
}

/** The public lane is on, and nobody follows a colleague's pull request and issue. */
export async function publicThreads(channel: object = {}, options: WorldOptions = {}) {
  const world = await createWorld({ ...options, channel: { ...PUBLIC, ...channel } });
  const repository = world.github.repository();
  const pr = repository.openPull({ author: "reviewer" });
  const issue = repository.openIssue({ author: "reviewer" });
  await world.poll();
  return { world, pr, issue, repository };
}

/** The headline of each prompt that the session's agent received. */
export function news(session: WorldSession): string[] {
  return session.received().map((text) => /^\[GitHub\] ([^:,]+)/m.exec(text)?.[1] ?? text);
}

export function onlyPrompt(session: WorldSession): string {
  expect(session.received()).toHaveLength(1);
  return session.received()[0]!;
}

/** Why each event is in its state, oldest first. */
export async function reasons(world: World): Promise<string[]> {
  return (await world.events()).map(({ reason }) => reason);
}

export function publicPrompts(world: World, daemon = world.daemon) {
  return daemon.agent.prompts().filter(({ text }) => text.includes("<no-reply/>"));
}

/** What we posted there, without the hidden markers. */
export function replies(subject: StubSubject): string[] {
  return subject.posted().map((body) => body.replace(/\s*<!--.*-->$/, ""));
}

export function isUnread(world: World, subject: StubSubject): boolean | undefined {
  return world.github.notifications.find((thread) => thread.subject === subject.model)?.unread;
}

/** The requests that GitHub gets while `work` runs. */
export async function requestsDuring(world: World, work: () => Promise<void>): Promise<Exchange[]> {
  const before = world.github.exchanges.length;
  await work();
  return world.github.exchanges.slice(before);
}

/** Lets a long time pass, with a poll every five minutes. */
export async function pollFor(world: World, minutes: number): Promise<void> {
  for (let passed = 0; passed < minutes; passed += 5) {
    await world.clock.advance(4 * MINUTE_MS);
    await world.poll();
  }
}

export function isPrompt(request: Request): boolean {
  return request.url.endsWith("/prompt");
}

export function allow(world: World, sender: string) {
  return unwrap(world.channels.POST("/channels/allow", { body: { sender } }));
}

export async function replayDead(world: World) {
  const dead = (await world.events()).filter(({ state }) => state === "dead");
  const eventIds = dead.map(({ id }) => id);
  return unwrap(world.channels.POST("/channels/replay", { body: { eventIds } }));
}

export async function channelStatus(world: World) {
  return (await world.status()).channels[0]!;
}

export function numbered<Item>(length: number, make: (number: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index + 1));
}

/** The names of the failed checks in each prompt. */
export function checksIn(session: WorldSession): string[][] {
  return session
    .received()
    .map((text) => [...text.matchAll(/^Check: (?:CI \/ )?(.*)/gm)].map(([, name]) => name!));
}
