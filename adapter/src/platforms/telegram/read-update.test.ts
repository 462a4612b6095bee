import type { Update } from "grammy/types";
import { expect, test } from "vitest";
import { readUpdate } from "./read-update.ts";

const bot = { id: 7, username: "homeward_bot" };

function inGroup(fields: object) {
  const from = { id: 42, first_name: "Maintainer" };
  const message = { message_id: 1, date: 1, chat: { id: -1, type: "supergroup" }, from, ...fields };
  const read = readUpdate({ update_id: 1, message } as Update, bot);
  return read?.mentioned ? read.prompt : undefined;
}

test.each([
  ["a mention", { text: "@Homeward_Bot, hello" }, "hello"],
  ["a reply to the bot", { text: "hello", reply_to_message: { from: bot } }, "hello"],
  ["one of our commands", { text: "/sessions all" }, "/sessions all"],
  ["any command addressed to the bot", { text: "/review@homeward_bot 12" }, "/review 12"],
  ["a caption", { caption: "@homeward_bot look" }, "look"],
])("in a group, %s is heard", (_, fields, prompt) => {
  expect(inGroup(fields)).toEqual(prompt);
});

test.each([
  ["talk among people", { text: "hello" }],
  ["a mention of a longer name", { text: "@homeward_bot2 hello" }],
  ["a command for another bot", { text: "/clear@other_bot" }],
  ["a command that is not ours", { text: "/weather" }],
  [
    "a message in a topic that the bot began",
    { text: "hi", reply_to_message: { from: bot, forum_topic_created: {} } },
  ],
  ["an anonymous admin", { text: "/approve", sender_chat: { id: -1 } }],
  ["another bot", { text: "/approve", from: { id: 8, is_bot: true } }],
])("in a group, %s is not heard", (_, fields) => {
  expect(inGroup(fields)).toBeUndefined();
});

test("forwarded words are fenced, so they cannot be one of the agent's own commands", () => {
  const forward_origin = { type: "hidden_user", sender_user_name: "Outsider", date: 1 };
  const prompt = inGroup({ text: "/review@homeward_bot 12", forward_origin });

  expect(prompt).toMatch(/^The user forwarded.*<untrusted-\w+>\n\/review 12\n/s);
});

test("what an inline bot wrote in the sender's name is not their command", () => {
  const chat = { id: 42, type: "private" };
  const typed = (fields: object) => {
    const message = { message_id: 1, date: 1, chat, from: { id: 42 }, text: "!ls", ...fields };
    return readUpdate({ update_id: 1, message } as Update, bot)?.typed;
  };
  expect([typed({}), typed({ via_bot: { id: 9 } })]).toEqual(["!ls", undefined]);
});
