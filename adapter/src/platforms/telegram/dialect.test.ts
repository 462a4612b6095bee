import { expect, test } from "vitest";
import { telegramDialect } from "./dialect.ts";

test.each([
  ["styles", "**b** _i_ ~~s~~ `a<b`", "<b>b</b> <i>i</i> <s>s</s> <code>a&lt;b</code>"],
  ["a heading", "# Title\ntext", "<b>Title</b>\n\ntext"],
  [
    "a code block",
    "```ts\na && b\n```",
    '<pre><code class="language-ts">a &amp;&amp; b</code></pre>',
  ],
  [
    "a link",
    "[PR](https://example.com/?a=1&b=2)",
    '<a href="https://example.com/?a=1&amp;b=2">PR</a>',
  ],
  ["lists", "3. a\n   - b\n   - [x] c\n4. d", "3. a\n  • b\n  • [x] c\n4. d"],
  ["a table", "|a|b|\n|-|-|\n|1|2|", "<pre>|a|b|\n|-|-|\n|1|2|</pre>"],
  ["a quote in a quote", "> a\n>> b", "<blockquote>a\n\n&gt; b</blockquote>"],
  ["code in bold", "**`a`**", "<b>`a`</b>"],
  ["raw HTML", "<b>a</b> &amp;", "&lt;b&gt;a&lt;/b&gt; &amp;amp;"],
  ["a link that is not to the web", "[x](tg://user?id=1)", "[x](tg://user?id=1)"],
  ["an image", "![x](https://example.com/i)", "![x](https://example.com/i)"],
  ["an empty code block", "```\n```", "```\n```"],
])("Markdown with %s becomes HTML that Telegram allows", (_, markdown, html) => {
  expect(telegramDialect.fromMarkdown?.(markdown)).toBe(html);
});
