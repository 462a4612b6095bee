import type { VNode } from "preact";
import { CodeBlock } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";
import type { ToolCall } from "./tool-call.ts";

export function ToolDetails({ call }: { call: ToolCall }): VNode {
  const text = words.value.transcript;
  const parts = [
    { label: text.input, body: call.input },
    ...call.edits.flatMap(({ path, before, after }) => [
      { label: `${text.before}: ${path}`, body: before },
      { label: `${text.after}: ${path}`, body: after },
    ]),
    { label: text.output, body: call.output },
  ].filter(({ body }) => body.trim() !== "");
  return (
    <div class="tool-details">
      {parts.length === 0 && <p class="muted">{text.noDetail}</p>}
      {parts.map(({ label, body }) => (
        <figure key={label}>
          {parts.length > 1 && <figcaption>{label}</figcaption>}
          <CodeBlock text={body} />
        </figure>
      ))}
    </div>
  );
}
