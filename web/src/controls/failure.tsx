import type { VNode } from "preact";
import { isNoAnswer } from "../daemon/overview.ts";
import { words } from "../words/language.ts";
import { Icon } from "./icon.tsx";

export function Failure({ error }: { error: Error | string | undefined }): VNode | null {
  if (error === undefined) return null;
  const message = typeof error === "string" ? error : error.message;
  return (
    <p class="notice bad" role="alert">
      <Icon name="alert" />
      <span>{isNoAnswer(error) ? words.value.shell.noAnswer : message}</span>
    </p>
  );
}
