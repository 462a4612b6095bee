import type { ChannelUnderTest } from "./bench.ts";
import { CARD_CASES } from "./card-cases.ts";
import type { Need } from "./case.ts";
import { DIRECT_CASES } from "./direct-cases.ts";
import { FAULT_CASES } from "./fault-cases.ts";
import { REPLY_CASES } from "./reply-cases.ts";
import { openScene } from "./scene.ts";
import { TASK_CASES } from "./task-cases.ts";

/** `run` rejects if the test fails, so any test runner can take it. */
export interface ChannelTest {
  name: string;
  run(): Promise<void>;
}

/** The tests that apply to what the channel says that it can do. */
export function channelTests(subject: ChannelUnderTest): ChannelTest[] {
  const { can, hasDirectChats, hasGroups = true } = subject;
  const has = new Set<Need>(can && ["abilities", ...can]);
  if (hasDirectChats) has.add("direct chats");
  if (hasGroups) has.add("groups");
  return [...REPLY_CASES, ...TASK_CASES, ...FAULT_CASES, ...CARD_CASES, ...DIRECT_CASES]
    .filter(({ needs = [] }) => needs.every((need) => has.has(need)))
    .map(({ name, multiSession = true, config, run }) => ({
      name,
      async run(): Promise<void> {
        const scene = await openScene(subject, multiSession, config);
        try {
          await run(scene, subject);
        } finally {
          await scene.close();
        }
      },
    }));
}
