import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ActionButton } from "../controls/action-button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import { Icon } from "../controls/icon.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";
import type { FollowedTurns, History } from "./follow-turns.ts";
import { TurnView } from "./turn-view.tsx";
import { usePinnedScroll } from "./use-pinned-scroll.ts";

interface TranscriptProps {
  sessionId: string;
  followed: FollowedTurns;
  linkedPromptId: string | undefined;
  isAsking: boolean;
  /** What waits for an answer. It scrolls with the turns, so that no length of it is clipped. */
  children: ComponentChildren;
}

export function Transcript(props: TranscriptProps): VNode {
  const { sessionId, followed, linkedPromptId } = props;
  const text = words.value.transcript;
  const history = followed.history.value;
  const scroll = usePinnedScroll(linkedPromptId === undefined);
  const [searchError, setSearchError] = useState<Error>();
  const lacksLinked =
    linkedPromptId !== undefined &&
    history?.turns.every(({ promptId }) => promptId !== linkedPromptId);
  useEffect(() => {
    if (lacksLinked) followed.loadEarlier().catch(setSearchError);
  }, [lacksLinked, history?.earlier]);

  return (
    <div class="transcript-frame">
      <Scrollable class="transcript" elementRef={scroll.ref}>
        <section class="turns" aria-label={text.title}>
          <Failure error={searchError} />
          {lacksLinked && history?.earlier === undefined && <p class="notice">{text.turnGone}</p>}
          {history && (
            <Beginning
              history={history}
              loadEarlier={() => scroll.keepPlace(followed.loadEarlier)}
            />
          )}
          {history?.turns.map((turn) => (
            <TurnView
              key={turn.promptId}
              sessionId={sessionId}
              turn={turn}
              isLinked={turn.promptId === linkedPromptId}
            />
          ))}
          <Failure error={followed.error.value} />
          <div class="requests" aria-live="polite">
            {props.children}
          </div>
        </section>
      </Scrollable>
      {!scroll.isAtEnd.value && (
        <button type="button" class="jump" onClick={scroll.goToEnd}>
          <Icon name="arrow" />
          {props.isAsking ? text.jumpToRequest : text.jump}
        </button>
      )}
    </div>
  );
}

/** What there is before the first turn that is shown. */
function Beginning({
  history: { turns, earlier, isCut },
  loadEarlier,
}: {
  history: History;
  loadEarlier: () => Promise<void>;
}): VNode | null {
  const text = words.value.transcript;
  if (earlier !== undefined) {
    return (
      <ActionButton class="earlier" action={loadEarlier}>
        {text.earlier}
      </ActionButton>
    );
  }
  if (isCut) return <p class="notice">{text.cut}</p>;
  if (turns.length > 0) return null;
  return (
    <EmptyState title={text.empty}>
      <p>{text.emptyHint}</p>
    </EmptyState>
  );
}
