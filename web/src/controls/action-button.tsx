import type { ComponentChildren, VNode } from "preact";
import { Failure } from "./failure.tsx";
import { useAction } from "./use-action.ts";

interface ActionButtonProps {
  action: () => Promise<unknown>;
  class?: string;
  title?: string;
  children: ComponentChildren;
}

/** A button that asks the daemon for something, and shows the refusal beside itself. */
export function ActionButton({ action, children, ...rest }: ActionButtonProps): VNode {
  const { isRunning, error, run } = useAction();
  return (
    <>
      <button type="button" aria-disabled={isRunning} onClick={() => run(action)} {...rest}>
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
