import type { ChannelUnderTest } from "./bench.ts";
import { REPLY_CASES } from "./reply-cases.ts";
import { openScene } from "./scene.ts";
import { TASK_CASES } from "./task-cases.ts";

/** `run` rejects if the test fails, so any test runner can take it. */
export interface ChannelTest {
  name: string;
  run(): Promise<void>;
}

export function channelTests(subject: ChannelUnderTest): ChannelTest[] {
  return [...REPLY_CASES, ...TASK_CASES]
    .filter(({ needsDirectChats }) => subject.hasDirectChats || !needsDirectChats)
    .map(({ name, multiSession = true, run }) => ({
      name,
      async run(): Promise<void> {
        const scene = await openScene(subject, multiSession);
        try {
          await run(scene, subject);
        } finally {
          await scene.close();
        }
      },
    }));
}
