import assert from "node:assert/strict";
import type { Ability, ChannelUnderTest } from "./bench.ts";
import type { Script } from "./memory-daemon.ts";
import type { Scene } from "./scene.ts";

/** `abilities`: the subject has `can`, and so was written for more than the first release's tests. */
export type Need = Ability | "direct chats" | "groups" | "abilities";

export interface Case {
  name: string;
  needs?: Need[];
  /** Default: true. */
  multiSession?: boolean;
  /** Further keys of the channel's config. */
  config?: Record<string, unknown>;
  run(scene: Scene, subject: ChannelUnderTest): Promise<void>;
}

export const ASKS_TO_PUSH: Script = {
  reply: "Pushed.",
  ask: {
    requestId: "req-123",
    details: "git push \\\n  --force",
    toolCall: { title: "Push <b>*all*</b> & more", rawInput: { token: "raw-secret" } },
    options: [
      { optionId: "once", name: "Allow", kind: "allow_once" },
      { optionId: "no", name: "Reject", kind: "reject_once" },
    ],
  },
};

/** What follows the label, which the message must start with. */
export function afterLabel(shown: string | undefined, label: string): string {
  assert.equal(shown?.slice(0, label.length), label);
  return (shown ?? "").slice(label.length).trim();
}

/** A member of the bench that an ability calls for. */
export function given<Member>(member: Member | undefined, name: string): Member {
  assert.ok(member !== undefined, `The bench needs ${name} for what the channel can do.`);
  return member;
}
