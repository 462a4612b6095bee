import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startIlink } from "./ilink-server.fixture.ts";

const weixinUnderTest: ChannelUnderTest = {
  limit: { size: 4000, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  hasGroups: false,
  can: [
    ...(["redelivery", "acknowledgement", "window"] as const),
    ...(["media-in", "media-out", "notifications", "check"] as const),
  ],
  // Weixin gives no names, and the stranger's id differs from the owner's only in case.
  people: [
    { id: "o9cq80Ab@im.wechat", name: "o9cq80Ab@im.wechat" },
    { id: "o9cq81Cd@im.wechat", name: "o9cq81Cd@im.wechat" },
    { id: "o9cq80aB@im.wechat", name: "o9cq80aB@im.wechat" },
  ],
  async open(now) {
    const weixin = await startIlink(now);
    const { token, ...config } = weixin.config;
    return {
      config,
      credentials: { token },
      say: (person, text) => weixin.say(person, text),
      posted: () => weixin.messages.filter(({ file }) => !file),
      limitNextSend: (waitMs) => weixin.faults.push({ waitMs }),
      loseNextAnswer: () => weixin.faults.push("lose-answer"),
      redeliver: weixin.repeatLast,
      shutWindow: weixin.shutWindows,
      sendImage(person, { bytes }) {
        const item = { type: 2, image_item: { media: weixin.holdFile(bytes) } };
        weixin.say(person, "", { item_list: [item] });
      },
      files: () => weixin.messages.flatMap(({ file }) => file?.bytes ?? []),
      close: weixin.close,
    };
  },
};

for (const { name, run } of channelTests(weixinUnderTest)) test(name, run);
