import assert from "node:assert/strict";
import type { ChannelUnderTest, Person } from "./bench.ts";
import type { Scene } from "./scene.ts";

export interface Case {
  name: string;
  /** Default: true. */
  multiSession?: boolean;
  needsDirectChats?: boolean;
  run(scene: Scene, subject: ChannelUnderTest): Promise<void>;
}

export function groupLabel({ name }: Person, task = "default"): string {
  return `[${name} · ${task}]`;
}

/** What follows the label, which the message must start with. */
export function afterLabel(shown: string | undefined, label: string): string {
  assert.equal(shown?.slice(0, label.length), label);
  return (shown ?? "").slice(label.length).trim();
}
