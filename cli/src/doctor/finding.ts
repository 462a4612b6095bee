/** A warning costs some feature. A fault keeps Homeward from its main job. */
export type Finding =
  | { verdict: "ok"; subject: string; detail: string }
  | { verdict: "warning" | "fault"; subject: string; detail: string; remedy: string };
