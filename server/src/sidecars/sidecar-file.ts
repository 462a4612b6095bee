import { PrStateSchema, PrUrlSchema } from "@homeward/openapi";
import { z } from "zod";
import { MAX_SIDECAR_PRS } from "../limits.ts";

const sidecarSchema = z.object({
  prs: z.array(
    z.object({
      number: z.int().positive(),
      url: PrUrlSchema,
      createdAt: z.string(),
      state: PrStateSchema.optional(),
      source: z.enum(["worktree", "create", "review"]).optional(),
    }),
  ),
});

export type SidecarPr = z.infer<typeof sidecarSchema>["prs"][number];

/** One bad entry makes the whole file unreadable: its bindings are then unknown, not fewer. */
export function parseSidecar(text: string): SidecarPr[] {
  if (text.trim() === "") return [];
  const { data, error } = sidecarSchema.safeParse(parseJson(text));
  if (error) {
    throw new Error(
      `its sidecar has a bad value at ${error.issues[0]?.path.join(".") || "the top"}`,
    );
  }
  if (data.prs.length > MAX_SIDECAR_PRS) {
    throw new Error(`its sidecar lists over ${MAX_SIDECAR_PRS} pull requests`);
  }
  return data.prs;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("its sidecar is not JSON");
  }
}
