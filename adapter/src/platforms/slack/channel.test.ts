import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { startSlack } from "./slack-server.fixture.ts";

const slackUnderTest: ChannelUnderTest = {
  limit: { size: 12_000, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: true,
  can: [
    ...(["socket", "redelivery", "acknowledgement", "streaming", "buttons"] as const),
    ...(["card-updates", "stop", "media-in", "media-out", "notifications", "check"] as const),
  ],
  people: [
    { id: "U42", name: "<!here> & *co*" },
    { id: "U43", name: "Reviewer" },
    { id: "U44", name: "Outsider" },
  ],
  async open(now) {
    const slack = await startSlack(now);
    let last = {};
    return {
      config: slack.config,
      say(person, text, where) {
        last = slack.say(person, text, where);
      },
      posted: () =>
        slack.messages
          .filter(({ file }) => !file)
          .map(({ sent, shown, buttons }) => ({ sent, shown, buttons })),
      limitNextSend: (waitMs) => slack.faults.push({ waitMs }),
      loseNextAnswer: () => slack.faults.push("lose-answer"),
      dropSocket: slack.server.dropSockets,
      redeliver: () => slack.push("events_api", { event: { type: "message", ...last } }),
      press: slack.press,
      sendImage(person, { name, bytes }) {
        const files = [{ ...slack.holdFile(name, bytes), mimetype: "image/png" }];
        slack.say(person, "", "direct", { subtype: "file_share", files });
      },
      files: () => slack.messages.flatMap(({ file }) => file?.bytes ?? []),
      close: slack.server.close,
    };
  },
};

for (const { name, run } of channelTests(slackUnderTest)) test(name, run);
