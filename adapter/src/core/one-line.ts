/** Controls, and the marks that hide or reorder text. Joiners stay, because emoji need them. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d])\p{Cf}/gu;

/** Someone else's text, made safe to stand inside a line of ours. A cut ends in an ellipsis. */
export function oneLine(text: string, maxLength: number): string {
  const characters = [...text.toWellFormed().replace(UNSEEN, " ").replace(/\s+/g, " ").trim()];
  if (characters.length <= maxLength) return characters.join("");
  return `${characters.slice(0, maxLength - 1).join("")}…`;
}
