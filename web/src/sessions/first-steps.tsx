import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { CodeBlock, Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";

export function FirstSteps({ onStart }: { onStart: () => void }): VNode {
  const { sessions, newSession } = words.value;
  return (
    <Scrollable class="view">
      <div class="first-steps stack">
        <h1>{sessions.firstTitle}</h1>
        <p>{sessions.firstLead}</p>
        <button type="button" class="primary" onClick={onStart}>
          <Icon name="plus" />
          {newSession.title}
        </button>
        <div>
          <p class="muted">{sessions.firstRun}</p>
          <CodeBlock text={sessions.firstCommand} />
        </div>
        <div>
          <p class="muted">{sessions.firstSetup}</p>
          <CodeBlock text="homeward setup" />
        </div>
      </div>
    </Scrollable>
  );
}
