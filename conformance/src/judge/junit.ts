import { stripVTControlCharacters } from "node:util";
import { html } from "hono/html";

/** XML 1.0 cannot hold these, even escaped. */
const NOT_XML = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu;

export interface TestCase {
  name: string;
  classname: string;
  durationMs?: number;
  mark?: { tag: "failure" | "error" | "skipped"; message: string; text?: string } | undefined;
}

export function junitOf(suiteName: string, tests: TestCase[]): string {
  const count = (tag: string) => tests.filter(({ mark }) => mark?.tag === tag).length;
  const totals = `tests="${tests.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    "<testsuites>",
    `  <testsuite name="${toXml(suiteName)}" ${totals}>`,
    ...tests.map((test) => `    ${writeTest(test)}`),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function writeTest({ name, classname, durationMs = 0, mark }: TestCase): string {
  const open = `<testcase name="${toXml(name)}" classname="${toXml(classname)}" time="${durationMs / 1000}"`;
  if (!mark) return `${open}/>`;
  const { tag, message, text = "" } = mark;
  return `${open}><${tag} message="${toXml(message)}">${toXml(text)}</${tag}></testcase>`;
}

function toXml(text: string): string {
  return String(html`${stripVTControlCharacters(text).replace(NOT_XML, "\ufffd")}`);
}
