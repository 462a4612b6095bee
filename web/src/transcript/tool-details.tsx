import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock, Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";
import { diffLines } from "./diff-lines.ts";
import type { Edit, ToolCall } from "./tool-call.ts";

const TONES: Record<string, string> = { "+": "good", "-": "bad" };

export function ToolDetails({ call }: { call: ToolCall }): VNode {
  const text = words.value.transcript;
  const parts = [
    { label: text.input, body: call.input },
    { label: text.output, body: call.output },
  ].filter(({ body }) => body.trim() !== "");
  const count = parts.length + call.edits.length;
  return (
    <div class="tool-details">
      {count === 0 && <p class="muted">{text.noDetail}</p>}
      {call.edits.map((edit, index) => (
        <Diff key={index} edit={edit} />
      ))}
      {parts.map(({ label, body }) => (
        <figure key={label}>
          {count > 1 && <figcaption>{label}</figcaption>}
          <CodeBlock text={body} />
        </figure>
      ))}
    </div>
  );
}

function Diff({ edit }: { edit: Edit }): VNode {
  const lines = useMemo(() => diffLines(edit), [edit.before, edit.after]);
  return (
    <figure>
      <figcaption>{edit.path}</figcaption>
      <Scrollable class="code-block">
        <pre>
          {lines.map((line, index) => (
            <span key={index} class={`diff-line ${TONES[line.charAt(0)] ?? ""}`}>
              {line}
            </span>
          ))}
        </pre>
      </Scrollable>
    </figure>
  );
}
