import Anser from "anser";

export interface Span {
  text: string;
  /** Class names. */
  style: string;
}

/**
 * Text with a terminal's escape codes, as spans. The six hues become the theme's own, so that they
 * can be read on both backgrounds. Any other colour, and any other code, is left out.
 */
export function readColours(output: string): Span[] {
  const spans = Anser.ansiToJson(output, { use_classes: true, remove_empty: true });
  return spans.map(({ content, fg, bg, decorations }) => {
    const [hue] = /red|green|yellow|blue|magenta|cyan/.exec(`${bg} ${fg}`) ?? [];
    const styles = [hue, ...decorations].filter(Boolean);
    return { text: content, style: styles.map((style) => `ansi-${style}`).join(" ") };
  });
}
