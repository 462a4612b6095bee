import type { ComponentChildren, TargetedKeyboardEvent, TargetedSubmitEvent, VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { words } from "../words/language.ts";
import { Failure } from "./failure.tsx";
import { useAction } from "./use-action.ts";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

interface FormDialogProps {
  title: string;
  submitLabel: string;
  /** Default: true. */
  canSubmit?: boolean;
  /**
   * If it throws, the dialog shows why, and keeps what was typed. `closed` aborts when the dialog
   * goes, as by Cancel or Escape.
   */
  onSubmit: (form: FormData, closed: AbortSignal) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. It keeps the focus meanwhile, and then gives it back. */
export function FormDialog({ canSubmit = true, ...props }: FormDialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const closed = useMemo(() => new AbortController(), []);
  const { isRunning, error, run } = useAction();

  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      closed.abort();
      // What takes the dialog's place is not drawn yet.
      queueMicrotask(() => returnFocus(opener));
    };
  }, []);

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    if (canSubmit && (await run(() => props.onSubmit(form, closed.signal)))) props.onClose();
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={props.onClose} onKeyDown={wrapTab}>
      <form class="stack" onSubmit={submit}>
        <h2 id={titleId}>{props.title}</h2>
        {props.children}
        <Failure error={error} />
        <div class="dialog-buttons">
          <button type="button" onClick={props.onClose}>
            {words.value.shell.cancel}
          </button>
          <button type="submit" class="primary" aria-disabled={isRunning || !canSubmit}>
            {isRunning ? words.value.shell.working : props.submitLabel}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** The browser would let Tab leave for its own address bar. */
function wrapTab(event: TargetedKeyboardEvent<HTMLDialogElement>): void {
  if (event.key !== "Tab") return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(FOCUSABLE)];
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1)) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** What the dialog did may have removed the button that opened it. Then the view's title serves. */
function returnFocus(opener: Element | null): void {
  const title = [...document.querySelectorAll<HTMLElement>("h1[tabindex]")].at(-1);
  (opener instanceof HTMLElement && opener.isConnected ? opener : title)?.focus();
}
