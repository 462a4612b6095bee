import type { ComponentChildren, TargetedSubmitEvent, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../words/language.ts";
import { Failure } from "./failure.tsx";
import { useAction } from "./use-action.ts";

interface FormDialogProps {
  title: string;
  submitLabel: string;
  /** If it throws, the dialog shows why, and keeps what was typed. */
  onSubmit: (form: FormData) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function FormDialog(props: FormDialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const { isRunning, error, run } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    if (await run(() => props.onSubmit(form))) dialog.current?.close();
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        <h2 id={titleId}>{props.title}</h2>
        {props.children}
        <Failure error={error} />
        <div class="dialog-buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            {words.value.shell.cancel}
          </button>
          <button type="submit" class="primary" aria-disabled={isRunning}>
            {isRunning ? words.value.shell.working : props.submitLabel}
          </button>
        </div>
      </form>
    </dialog>
  );
}
