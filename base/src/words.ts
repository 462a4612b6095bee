/** `1 event`, `2,400 events` */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** One word of a POSIX shell's command. A plain one stays bare, since people read these too. */
export function quoteForShell(word: string): string {
  return /^[\w./:@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
