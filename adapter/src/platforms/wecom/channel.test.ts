import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startWeCom } from "./wecom-server.fixture.ts";

const wecomUnderTest: ChannelUnderTest = {
  limit: { size: 3800, unit: "bytes" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  can: [
    ...(["socket", "redelivery", "window", "streaming", "buttons"] as const),
    ...(["media-in", "media-out", "notifications", "check"] as const),
  ],
  // WeCom gives no names.
  people: [
    { id: "_maintainer_", name: "_maintainer_" },
    { id: "reviewer", name: "reviewer" },
    { id: "outsider", name: "outsider" },
  ],
  async open(now) {
    const wecom = await startWeCom(now);
    let repeat = () => {};
    return {
      config: wecom.config,
      say(person, text, where) {
        const { msgid } = wecom.say(person, text, where);
        repeat = () => wecom.say(person, text, where, { msgid });
      },
      posted: () =>
        wecom.messages
          .filter(({ file }) => !file)
          .map(({ sent, shown, card, stream }) => {
            const words = card && (card.sub_title_text ?? card.main_title?.title);
            const buttons = card?.button_list?.map(({ key }) => key);
            const isStreaming = stream?.isFinished === false;
            return { sent: words ?? sent, shown: words ?? shown, buttons, isStreaming };
          }),
      limitNextSend: (waitMs) => wecom.faults.push({ waitMs }),
      loseNextAnswer: () => wecom.faults.push("lose-answer"),
      dropSocket: wecom.server.dropSockets,
      redeliver: () => repeat(),
      shutWindow: wecom.forgetChats,
      press: wecom.press,
      sendImage(person, { bytes }) {
        const fields = { msgtype: "image", text: undefined, image: wecom.holdFile(bytes) };
        wecom.say(person, "", "direct", fields);
      },
      files: () => wecom.messages.flatMap(({ file }) => file?.bytes ?? []),
      close: wecom.server.close,
    };
  },
};

for (const { name, run } of channelTests(wecomUnderTest)) test(name, run);
