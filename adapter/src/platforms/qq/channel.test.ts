import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startQq } from "./qq-server.fixture.ts";

const qqUnderTest: ChannelUnderTest = {
  limit: { size: 2000, unit: "characters" },
  sentinel: "<noreply>",
  hasDirectChats: true,
  can: [
    ...(["socket", "redelivery", "acknowledgement", "token", "dedupe", "window"] as const),
    ...(["buttons", "media-in", "notifications", "check"] as const),
  ],
  people: [
    { id: "E4F4AEA33253", name: "<b>Maintainer</b> & *co*" },
    { id: "A2797FB897C5", name: "Reviewer" },
    // An open id is opaque, so one that differs only in case is someone else's.
    { id: "e4f4aea33253", name: "Outsider" },
  ],
  async open(now) {
    const qq = await startQq(now);
    // The suite's clock leaps while it waits for a socket, so here a window shuts only when told to.
    qq.state.timesWindows = false;
    let repeat = () => {};
    return {
      config: qq.config,
      say(person, text, where) {
        const d = qq.say(person, text, where);
        const t = where === "direct" ? "C2C_MESSAGE_CREATE" : "GROUP_MESSAGE_CREATE";
        repeat = () => qq.dispatch({ t, d: { ...d, mentions: [{ is_you: true }] } });
      },
      posted: () => qq.messages,
      limitNextSend: (waitMs) => qq.faults.push({ waitMs }),
      loseNextAnswer: () => qq.faults.push("lose-answer"),
      loseNextSend: () => qq.faults.push("lose-request"),
      dropSocket: qq.server.dropSockets,
      redeliver: () => repeat(),
      expireToken: () => qq.state.token++,
      shutWindow: qq.shutWindows,
      press: (person, value) => void qq.press(person, value),
      sendImage(person, { name, bytes }) {
        qq.say(person, "", "direct", { attachments: [qq.holdFile(name, bytes, "image/png")] });
      },
      close: qq.server.close,
    };
  },
};

for (const { name, run } of channelTests(qqUnderTest)) test(name, run);
