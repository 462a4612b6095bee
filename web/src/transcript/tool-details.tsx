import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock, Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";
import { diffLines } from "./diff-lines.ts";
import { readColours } from "./read-colours.ts";
import { asItRuns, type Edit, type Picture, type ToolCall } from "./tool-call.ts";

const TONES: Record<string, string> = { "+": "good", "-": "bad" };

export function ToolDetails({ call }: { call: ToolCall }): VNode {
  const text = words.value.transcript;
  const { input, output, exitCode, edits, pictures } = call;
  const [hasInput, hasOutput] = [input, output].map((part) => part.trim() !== "");
  const isEmpty = !hasInput && !hasOutput && edits.length + pictures.length === 0;
  return (
    <div class="tool-details">
      {isEmpty && <p class="muted">{text.noDetail}</p>}
      {edits.map((edit, index) => (
        <Diff key={index} edit={edit} />
      ))}
      {hasInput && (
        <figure>
          <figcaption>{text.input}</figcaption>
          <CodeBlock text={input} />
        </figure>
      )}
      {hasOutput && <Output output={output} />}
      {exitCode ? <p class="aside">{text.exitCode(exitCode)}</p> : null}
      {pictures.map((picture, index) => (
        <PictureView key={index} {...picture} />
      ))}
    </div>
  );
}

export function PictureView({ url }: Picture): VNode {
  const text = words.value.transcript;
  if (url === undefined) return <p class="aside">{text.imageGone}</p>;
  return <img class="picture" src={url} alt={text.image} />;
}

export function DiffLines({ lines }: { lines: string[] }): VNode {
  return (
    <pre>
      {lines.map((line, index) => (
        <span key={index} class={`diff-line ${TONES[line.charAt(0)] ?? ""}`}>
          {asItRuns(`${line}\n`)}
        </span>
      ))}
    </pre>
  );
}

function Diff({ edit }: { edit: Edit }): VNode {
  const lines = useMemo(() => diffLines(edit), [edit.before, edit.after, edit.patch]);
  return (
    <figure>
      <figcaption>{edit.path}</figcaption>
      <Scrollable class="code-block">
        <DiffLines lines={lines} />
      </Scrollable>
    </figure>
  );
}

function Output({ output }: { output: string }): VNode {
  const spans = useMemo(() => readColours(output), [output]);
  return (
    <figure>
      <figcaption>{words.value.transcript.output}</figcaption>
      <Scrollable class="code-block">
        <pre>
          {spans.map(({ text, style }, index) => (
            <span key={index} class={style}>
              {text}
            </span>
          ))}
        </pre>
      </Scrollable>
    </figure>
  );
}
