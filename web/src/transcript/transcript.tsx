import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";
import { followTurns } from "./follow-turns.ts";
import { TurnView } from "./turn-view.tsx";
import type { Turn } from "./turns.ts";
import { usePinnedScroll } from "./use-pinned-scroll.ts";

const TURNS_AT_ONCE = 50;

interface TranscriptProps {
  sessionId: string;
  linkedPromptId: string | undefined;
}

export function Transcript({ sessionId, linkedPromptId }: TranscriptProps): VNode {
  const [turns, onTurns] = useState<Turn[]>();
  const [error, onError] = useState<Error>();
  useEffect(() => followTurns(sessionId, { onTurns, onError }), [sessionId]);
  return (
    <Scrollable class="transcript" elementRef={usePinnedScroll(linkedPromptId === undefined)}>
      <section class="turns" aria-label={words.value.transcript.title}>
        {turns && <Turns turns={turns} linkedPromptId={linkedPromptId} />}
        <Failure error={error} />
      </section>
    </Scrollable>
  );
}

function Turns({
  turns,
  linkedPromptId,
}: {
  turns: Turn[];
  linkedPromptId: string | undefined;
}): VNode {
  const text = words.value.transcript;
  const [wantedStart, setStart] = useState(Math.max(0, turns.length - TURNS_AT_ONCE));
  const linked = turns.findIndex(({ promptId }) => promptId === linkedPromptId);
  const start = linked === -1 ? wantedStart : Math.min(wantedStart, linked);
  const earlier = Math.min(start, TURNS_AT_ONCE);
  return (
    <>
      {linkedPromptId !== undefined && linked === -1 && <p class="notice">{text.turnGone}</p>}
      {turns.length === 0 && (
        <EmptyState title={text.empty}>
          <p>{text.emptyHint}</p>
        </EmptyState>
      )}
      {earlier > 0 && (
        <button type="button" class="earlier" onClick={() => setStart(start - earlier)}>
          {text.earlier(earlier)}
        </button>
      )}
      {turns.slice(start).map((turn) => (
        <TurnView key={turn.promptId} turn={turn} isLinked={turn.promptId === linkedPromptId} />
      ))}
    </>
  );
}
