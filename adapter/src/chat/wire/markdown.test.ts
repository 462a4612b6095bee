import { expect, test } from "vitest";
import { linkImages } from "./markdown.ts";

test.each([
  ["See ![chart](https://example.com/a.png).", "See [chart](https://example.com/a.png)."],
  ["!![x](y)", "[x](y)"],
  ["![x][a]\n\n[a]: https://example.com\n", "[x][a]\n\n[a]: https://example.com\n"],
  ["`vec![1]` and ![x](y)", "`vec![1]` and [x](y)"],
  ["\\`![x](y)`", "\\`[x](y)`"],
  ["`one\n\n![x](y)\n\ntwo`", "`one\n\n[x](y)\n\ntwo`"],
  ["> `one\n>\n> ![x](y)\n>\n> two`", "> `one\n>\n> [x](y)\n>\n> two`"],
  ["- `one\n- ![x](y)\n- two`", "- `one\n- [x](y)\n- two`"],
  ["|a|b|c|\n|-|-|-|\n|`|![x](y)|`|", "|a|b|c|\n|-|-|-|\n|`|[x](y)|`|"],
])("an image becomes a link: %j", (markdown, linked) => {
  expect(linkImages(markdown)).toBe(linked);
});

test.each(["~~~rust\nvec![1]\n~~~\n", "- a\n  ```\n  vec![1]\n  ```\n", "``a ` vec![1]``"])(
  "code stays as it is: %j",
  (markdown) => expect(linkImages(markdown)).toBe(markdown),
);

test.each([">", "> - ", "1. "])(
  "%j nested past the lexer's stack loses only its images",
  (mark) => {
    const nesting = mark.repeat(4000);
    expect(linkImages(`${nesting}![x](y)`)).toBe(`${nesting}[x](y)`);
  },
);
