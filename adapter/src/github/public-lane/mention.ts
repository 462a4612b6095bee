/** Code and quotations, where a login is shown or repeated but nobody is being addressed. */
const NOT_ADDRESSED = /^ {0,3}(```|~~~)[\s\S]*?(^ {0,3}\1|$(?![\s\S]))|`[^`\n]+`|^ {0,3}>.*/gm;

/** Not an e-mail address, a path, a longer login or a team. */
const MENTION = /(?<![\w/@.-])@([\w-]+)(?![\w/-])/g;

export function mentions(body: string, login: string): boolean {
  const addressed = [...body.replace(NOT_ADDRESSED, " ").matchAll(MENTION)];
  return addressed.some(([, name]) => name?.toLowerCase() === login.toLowerCase());
}

export function withoutMention(body: string, login: string): string {
  return body
    .replace(MENTION, (mention, name: string) =>
      name.toLowerCase() === login.toLowerCase() ? "" : mention,
    )
    .trim();
}
