import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startFeishu } from "./feishu-server.fixture.ts";

const feishuUnderTest: ChannelUnderTest = {
  limit: { size: 4000, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  can: [
    "socket",
    "redelivery",
    "acknowledgement",
    "token",
    "dedupe",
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
    { id: "ou_42", name: "<at id=all></at> & *co*" },
    { id: "ou_43", name: "Reviewer" },
    { id: "ou_44", name: "Outsider" },
  ],
  async open(now) {
    const feishu = await startFeishu(now);
    const { state, server } = feishu;
    return {
      config: feishu.config,
      say: feishu.say,
      posted: feishu.posted,
      limitNextSend: (waitMs) => (state.limitNextForMs = waitMs),
      loseNextAnswer: () => (state.loses = "answer"),
      loseNextSend: () => (state.loses = "send"),
      dropSocket: server.dropSockets,
      redeliver: feishu.redeliver,
      expireToken: feishu.expireTokens,
      press: feishu.press,
      sendImage: (person, { bytes }) => feishu.sendImage(person, bytes),
      files: feishu.files,
      close: server.close,
    };
  },
};

for (const { name, run } of channelTests(feishuUnderTest)) test(name, run);
