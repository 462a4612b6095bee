import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startBotApi } from "./bot-api.fixture.ts";

const telegramUnderTest: ChannelUnderTest = {
  limit: { size: 4096, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  can: [
    "acknowledgement",
    "redelivery",
    "buttons",
    "card-updates",
    "media-in",
    "media-out",
    "notifications",
    "check",
  ],
  people: [
    { id: "42", name: "<b>Maintainer</b> & *co*" },
    { id: "43", name: "Reviewer" },
    { id: "44", name: "Outsider" },
  ],
  async open(now) {
    const telegram = await startBotApi(now);
    return {
      config: telegram.config,
      say: (person, text, where) =>
        telegram.say(person, where === "group" ? `@homeward_bot ${text}` : text, where),
      posted: () => telegram.messages,
      limitNextSend: (waitMs) => telegram.faults.push({ waitMs }),
      loseNextAnswer: () => telegram.faults.push("lose-answer"),
      redeliver: telegram.redeliver,
      press: telegram.press,
      sendImage: (person, { bytes }) => telegram.sendPhoto(person, bytes),
      files: () => telegram.files,
      close: telegram.close,
    };
  },
};

for (const { name, run } of channelTests(telegramUnderTest)) test(name, run);
