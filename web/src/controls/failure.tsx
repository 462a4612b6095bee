import type { VNode } from "preact";
import { isNoAnswer } from "../daemon/overview.ts";
import { words } from "../words/language.ts";
import { Notice } from "./notice.tsx";

export function Failure({ error }: { error: Error | string | undefined }): VNode | null {
  if (error === undefined) return null;
  const message = typeof error === "string" ? error : error.message;
  return (
    <Notice tone="bad" role="alert">
      {isNoAnswer(error) ? words.value.shell.noAnswer : message}
    </Notice>
  );
}
