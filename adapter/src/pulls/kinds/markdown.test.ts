import { expect, test } from "vitest";
import { readable } from "./markdown.ts";

test.each([
  ["a comment", "One <!-- hidden --> two", "One  two"],
  ["a comment that is never closed", "One\n\n<!-- hidden\n\nand more", "One"],
  ["a comment in a quote", "> One\n> <!-- hidden\n> more -->\n> Two", "> One\n> \n> Two"],
  ["a comment in Windows' line ends", "One<!-- hidden -->\r\nTwo", "One\nTwo"],
  ["an unused definition", "[//]: # (hidden)\n\nOne", "One"],
  ["an attribute", '<b title="hidden > more">One</b>', "<b>One</b>"],
  ["a picture's address", "![high](https://img.example/hidden.svg) One", "[image: high] One"],
  ["a button's", '<a href="https://x.example/hidden"><img alt="Fix"></a>', "[image: Fix]"],
])("%s is not seen", (_, markdown, seen) => {
  expect(readable(markdown)).toBe(seen);
});

test.each([
  "Remove `<!-- this -->` and `![that](a.png)`.",
  '```suggestion\n<div class="a"><!-- why --></div>\n```',
  "Why <!-- here?\n\nAnd why --> there, if a <b && c> d?",
  "    <!-- indented code -->",
  "> <details>\n> <summary>One</summary>\n>\n> ```html\n> <!-- two -->\n> ```\n>\n> </details>",
  "Return a List<String> if a < b, as <https://example.com/why> says.",
  "See [the guide][1] and this[^2].\n\n[1]: https://example.com/guide\n\n[^2]: Really",
])("%j stays as it was written", (markdown) => {
  expect(readable(markdown)).toBe(markdown);
});
