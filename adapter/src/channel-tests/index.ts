// The tests that every channel must pass. See docs/writing-a-channel.md.
export type { Bench, ChannelUnderTest, Person, Posted } from "./bench.ts";
export { type ChannelTest, channelTests } from "./channel-tests.ts";
