import { test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";
import { startDws } from "./dws.fixture.ts";

const dwsUnderTest: ChannelUnderTest = {
  limit: { size: 12_000, unit: "characters" },
  sentinel: "[NO_REPLY]",
  hasDirectChats: true,
  can: ["socket", "redelivery", "acknowledgement", "token", "dedupe", "notifications", "check"],
  people: [
    { id: "DMaintainer", name: "<b>Maintainer</b> & *co*" },
    { id: "DReviewer", name: "Reviewer" },
    { id: "DOutsider", name: "Outsider" },
  ],
  async open(now) {
    const dws = await startDws(now);
    const { state } = dws;
    return {
      // Each reaction is one more process, and they have a test of their own.
      config: { ...dws.config, startReaction: "" },
      say: dws.say,
      posted: () => dws.sent.map(({ text }) => ({ sent: text, shown: shownMarkdown(text) })),
      limitNextSend: (waitMs) => (state.limitNextForMs = waitMs),
      loseNextAnswer: () => (state.loses = "answer"),
      loseNextSend: () => (state.loses = "send"),
      expireToken: () => (state.isTokenStale = true),
      dropSocket: dws.dropStreams,
      redeliver: dws.redeliver,
      close: dws.close,
    };
  },
};

for (const { name, run } of channelTests(dwsUnderTest)) test(name, run);
