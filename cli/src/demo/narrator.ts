import { print } from "../terminal/print.ts";

export interface Narrator {
  scene(text: string): void;
  remark(text: string): void;
  prompt(text: string): void;
}

export const silentNarrator: Narrator = { scene() {}, remark() {}, prompt() {} };

export function createNarrator(): Narrator {
  let scenes = 0;
  return {
    scene: (text) => print(`\n${++scenes}. ${text}`, "bold"),
    remark: (text) => print(`   ${text}`),
    prompt(text: string): void {
      print("   The agent received:");
      for (const line of text.split("\n")) print(`   │ ${line}`.trimEnd(), "cyan");
    },
  };
}
