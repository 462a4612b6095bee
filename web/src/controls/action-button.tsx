import type { ComponentChildren, VNode } from "preact";
import { Failure } from "./failure.tsx";
import { isSettling } from "./settling.ts";
import { useAction } from "./use-action.ts";

interface ActionButtonProps {
  /** It names its target, and does not leave the daemon to pick "the next" or "the current" one. */
  action: () => Promise<unknown>;
  class?: string | undefined;
  title?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

/**
 * A button that asks the daemon for something, and shows the refusal beside itself. One gesture acts
 * once, even if its effect puts another button, or another meaning, under the pointer or the key.
 */
export function ActionButton({ action, children, ...rest }: ActionButtonProps): VNode {
  const { isRunning, error, run } = useAction();
  return (
    <>
      <button
        type="button"
        aria-busy={isRunning}
        aria-disabled={isRunning || isSettling.value}
        onClick={({ detail: clicks }) => clicks <= 1 && !isSettling.value && run(action)}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
        {...rest}
      >
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
