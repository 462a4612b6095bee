import { STARTER_CONFIG } from "@homeward/cli/config/starter.ts";
import { expect, test } from "vitest";
import { followedPr } from "./story.fixture.ts";

const allowedBots = [...STARTER_CONFIG.matchAll(/^ {6}- (\S+)$/gm)].map(([, name]) => name);

const HIDDEN = "SGlkZGVu".repeat(200);
const fold = (title: string, text: string) =>
  `<details>\n<summary>${title}</summary>\n\n${text}\n\n</details>`;
const quoted = (text: string) => text.replace(/^/gm, "> ");
const button = (alt: string) =>
  `<a href="https://bot.example/open?data=${HIDDEN}"><picture><source srcset="${HIDDEN}.svg"><img alt="${alt}" src="${HIDDEN}.svg"></picture></a>`;

/** Each has the markup and the places that its bot uses in public. The words are made up. */
const POSTS = {
  "chatgpt-codex-connector": {
    body: `<!-- state ${HIDDEN} -->\n### Review\n\nFirst finding.\n\n${fold("About", "<br/>\nHow to ask.")}`,
    inline: `**<sub><sub>![P1 Badge](https://badge.example/${HIDDEN})</sub></sub> Second finding.**`,
    shows: "**[image: P1 Badge] Second finding.**",
  },
  claude: {
    comment: `**Done** <img src="https://img.example/${HIDDEN}" width="14px" />\n\n---\n- [x] Read it\n\nFirst finding.`,
    inline: "Second finding.\n\n```suggestion\n<!-- keep -->\n```",
    shows: "```suggestion\n<!-- keep -->\n```",
  },
  coderabbitai: {
    body: `${quoted(`[!CAUTION]\n\n${fold("Outside the diff (1)", `<blockquote>\n\n${fold("a.ts", "`3-4`: First finding.")}\n\n</blockquote>`)}`)}\n\n<!-- state start -->\n\n<!-- ${HIDDEN} -->`,
    inline: `Second finding.\n\n${fold("For agents", "```\nUse Map<K, V>.\n```")}\n\n<!-- ${HIDDEN} -->`,
    shows: "Use Map<K, V>.",
  },
  "copilot-pull-request-reviewer": {
    body: `## Overview\n\n| File | Change |\n|---|---|\n\n${fold("Held back (1)", "**a.ts:3**\n* First finding.")}`,
    inline: "Second finding.",
    shows: "**a.ts:3**",
  },
  cursor: {
    body: `<!-- ${HIDDEN} -->\nFirst finding.`,
    inline: `<!-- START -->\nSecond finding.\n<!-- END -->\n\n<!-- PLACES\n${HIDDEN}\nEND -->\n${fold("Elsewhere (1)", "- [`b.ts#L9`](https://forge.example/b.ts#L9)")}\n\n<div>${button("Fix")}</div>`,
    shows: "b.ts#L9",
  },
  "gemini-code-assist": {
    body: "## Review\n\nFirst finding.",
    inline: `![high](https://badge.example/${HIDDEN}.svg)\n\nSecond finding.`,
    shows: "[image: high]",
  },
  "greptile-apps": {
    comment: `<!-- ${HIDDEN} -->\n\n<details open><summary><h3>Summary</h3></summary>\n\nFirst finding.\n</details>`,
    inline: `<a href="#"><img alt="P1" src="${HIDDEN}.svg" align="top"></a> **Second finding.**\n\n${button("Fix")}`,
    shows: "[image: P1] **Second finding.**",
  },
  "sourcery-ai": {
    body: fold(
      "For agents",
      '~~~markdown\n<issue>\nFirst finding.\n\n```suggestion\n<p id="a">\n```\n</issue>\n~~~',
    ),
    inline: "**issue (bug_risk):** Second finding.",
    shows: '<p id="a">',
  },
};

test.each(allowedBots)("what %s posts reaches the agent, without what it hides", async (name) => {
  const { world, pr, session } = await followedPr({ channel: { allowedBots } });
  const { comment, body = "", inline, shows } = POSTS[name];
  if (comment) pr.comment(`${name}[bot]`, comment);
  pr.review(`${name}[bot]`, { body, comments: [{ body: inline }] });
  await world.poll(3);

  const told = session.received().join("\n");
  for (const text of ["First finding.", "Second finding.", shows]) expect(told).toContain(text);
  expect(told).not.toContain("SGlkZGVu");
});
