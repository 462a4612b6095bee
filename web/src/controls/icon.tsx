import type { VNode } from "preact";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";

function dot(x: number, y: number): string {
  return `M${x - 1.5} ${y}a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0z`;
}

/** Strokes on a grid of 16. */
const PATHS = {
  alert: "M8 2.5 14 13H2zM8 6.8v2.6M8 11.2v.1",
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.5h3",
  arrow: "M3 8h10M9 4l4 4-4 4",
  back: "M10 3.5 5.5 8l4.5 4.5",
  bell: "M4 11V7a4 4 0 0 1 8 0v4l1.2 1.2H2.8zM6.8 14h2.4",
  branch: `${dot(4.5, 3.5)}${dot(4.5, 12.5)}${dot(11.5, 4.5)}M4.5 5v6M11.5 6c0 3-7 2-7 5`,
  check: "m3.5 8.5 3 3 6-7",
  chevron: "m6 4 4 4-4 4",
  closed: `${dot(4, 3.5)}${dot(4, 12.5)}${dot(12, 12.5)}M4 5v6M12 8v3M10.5 2l3 3m0-3-3 3`,
  comment: "M2.5 3h11v8H7l-3 2.5V11H2.5z",
  commit: "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM1.5 8h4m5 0h4",
  cross: "m4 4 8 8m0-8-8 8",
  delivered: "M6 3.5 2.5 7 6 10.5M2.5 7H10a3.25 3.25 0 0 1 0 6.5H8.5",
  external: "M6.5 3.5H3V13h9.5V9.5M9.5 2.5h4v4m0-4L7.5 8.5",
  failing: `${RING}M6 6l4 4m0-4-4 4`,
  folder: "M2 3.5h4L7.5 5H14v7.5H2z",
  language:
    "M1.5 3.5h8M5.5 2v1.5M7.8 3.5C7.3 6.5 5 9 2 10M3.5 5.5C4.3 7.3 5.5 8.6 7 9.5M8.5 14l3-7 3 7M9.5 12h4",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
  merged: `${dot(4.5, 3.5)}${dot(4.5, 12.5)}${dot(12, 9)}M4.5 5v6M4.5 5c0 3 3 4 6 4`,
  open: `${dot(4, 3.5)}${dot(4, 12.5)}${dot(12, 12.5)}M4 5v6M12 11V6a2 2 0 0 0-2-2H8`,
  passing: `${RING}M5.5 8.2l1.8 1.8 3.2-3.7`,
  pause: "M4 3h2.5v10H4zM9.5 3H12v10H9.5z",
  pending: `${RING}M8 5v3l2 1.3`,
  play: "M5 3.5v9L12.5 8z",
  plus: "M8 3v10M3 8h10",
  replay: "M3 3v3h3M3.3 6A5.2 5.2 0 1 1 3 9.5",
  review:
    "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3l3.2 3.2",
  shield: "M8 2 3 3.8V8c0 3 2.2 5 5 6 2.8-1 5-3 5-6V3.8z",
  stop: "M3.5 3.5h9v9h-9z",
  terminal: "M2 3h12v10H2zM4.8 6.2 6.8 8l-2 1.8M8.5 10h2.7",
  theme: `${RING}M8 2v12M8 5.5l2.6-2.6M8 9l4.9-4.5M8 12.5l5.9-5.4`,
  unknown: `${RING}M6.3 6.5a1.7 1.7 0 1 1 2.4 1.5c-.5.3-.7.6-.7 1M8 11v.1`,
};

export type IconName = keyof typeof PATHS;

/** With no `label` it is decoration, and hidden from screen readers. */
export function Icon({ name, label }: { name: IconName; label?: string }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-hidden={!label}>
      <title>{label}</title>
      <path d={PATHS[name]} />
    </svg>
  );
}
