import type { ComponentChildren, VNode } from "preact";

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function textOf(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}
