import { onTestFinished } from "vitest";
import type { ChannelUnderTest, Person } from "../channel-tests/bench.ts";
import { openScene } from "../channel-tests/scene.ts";
import type { ChannelHost, Platform } from "./platform.ts";
import type { Message } from "./turns/message.ts";

export const owner = { id: "Owner", name: "Owner" };
export const other = { id: "other", name: "Other" };
export const stranger = { id: "stranger", name: "Stranger" };

/** A chat on a platform with no wire, for what the core does alike on all of them. */
export async function memoryChat(config: object = {}, members: Partial<Platform> = {}) {
  const posted: string[] = [];
  let host: ChannelHost;
  let lastId = 0;

  function create(_: unknown, given: ChannelHost): Platform {
    host = given;
    return {
      isPublic: false,
      dialect: { limit: { size: 500, unit: "characters" }, escape: (text) => text },
      async send({ text }) {
        posted.push(text);
        return { outcome: "sent" };
      },
      ...members,
    };
  }

  /** In a direct chat, unless `fields` say otherwise. */
  function receive(sender: Person, text: string, fields: Partial<Message> = {}) {
    const { thread = sender.id } = fields;
    const where = { thread, address: thread, direct: thread === sender.id };
    const when = { id: String(++lastId), sentAtMs: host.now() };
    return host.receive({ ...when, ...where, sender, prompt: text, typed: text, ...fields });
  }

  const subject: ChannelUnderTest = {
    limit: { size: 500, unit: "characters" },
    hasDirectChats: true,
    hasGroups: false,
    can: [],
    people: [owner, other, stranger],
    open: () => ({
      config: { type: "module", module: "memory" },
      module: { default: create },
      say: (person, text, where) =>
        void receive(person, text, where === "group" ? { thread: "group" } : {}),
      posted: () => posted.map((text) => ({ sent: text, shown: text })),
      limitNextSend() {},
      loseNextAnswer() {},
      close() {},
    }),
  };
  const scene = await openScene(subject, true, { ...config });
  onTestFinished(scene.close);
  return { ...scene, receive, host: () => host };
}
