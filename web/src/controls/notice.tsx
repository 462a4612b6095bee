import type { VNode } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface NoticeProps {
  tone: "warn" | "bad";
  icon?: IconName;
  role?: "alert";
  children: string;
}

export function Notice({ tone, icon = "alert", role, children }: NoticeProps): VNode {
  return (
    <p class={`notice ${tone}`} role={role}>
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
