import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startDingTalk } from "./dingtalk-server.fixture.ts";

const dingtalkUnderTest: ChannelUnderTest = {
  limit: { size: 3800, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  can: [
    "socket",
    "redelivery",
    "acknowledgement",
    "token",
    "mention",
    "streaming",
    "buttons",
    "card-updates",
    "stop",
    "media-in",
    "media-out",
    "notifications",
    "check",
  ],
  people: [
    { id: "0421", name: "<b>Maintainer</b> & *co*" },
    { id: "0422", name: "Reviewer" },
    { id: "0423", name: "Outsider" },
  ],
  async open(now) {
    const dingtalk = await startDingTalk(now);
    const { state, server } = dingtalk;
    return {
      config: { ...dingtalk.config, atSender: true, interactiveCards: {} },
      say: dingtalk.say,
      posted: dingtalk.posted,
      limitNextSend: (waitMs) => (state.limitNextForMs = waitMs),
      loseNextAnswer: () => (state.losesNextAnswer = true),
      dropSocket: server.dropSockets,
      redeliver: dingtalk.redeliver,
      expireToken: dingtalk.expireTokens,
      press: dingtalk.press,
      sendImage: (person, { bytes }) => dingtalk.sendImage(person, bytes),
      files: () => dingtalk.files.map(({ bytes }) => bytes),
      close: server.close,
    };
  },
};

for (const { name, run } of channelTests(dingtalkUnderTest)) test(name, run);
