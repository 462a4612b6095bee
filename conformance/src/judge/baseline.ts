import { z } from "zod";
import { allCases } from "../cases/all-cases.ts";
import { parseYamlFile } from "../driver/yaml-file.ts";

const caseId = z
  .string()
  .trim()
  .toLowerCase()
  .refine((id) => allCases.some((known) => known.id === id), {
    error: ({ input }) =>
      `No case is named ${input}. \`homeward conformance list\` names them all.`,
  });

/** A baseline is a YAML list of the ids of cases that are known to fail. */
export function parseBaseline(text: string, path: string): string[] {
  const empty = z.strictObject({}).transform(() => []);
  const list = z.array(caseId.nullable(), {
    error: "It must be a list, with `- ID` on each line.",
  });
  const schema = z.preprocess((value) => empty.safeParse(value).data ?? value, list);
  return parseYamlFile(schema, text, path).filter((id) => id !== null);
}
