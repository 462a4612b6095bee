import type { AdapterOptions } from "@homeward/adapter";

type LimitForge = NonNullable<AdapterOptions["limitForge"]>;
type Forge = Parameters<LimitForge>[0];
type Comment = Extract<Awaited<ReturnType<Forge["comments"]>>, { ok: true }>["value"][number];

/**
 * `bare` has nothing that the port leaves optional, as Gitea has not. `partial` can also re-run jobs
 * and ask about one user, as GitLab can, but its probe gives no verdict on CI.
 */
export type LesserForge = "bare" | "partial";

/** GitHub's answers, less all that such a forge cannot say or do. */
export function limitForgeTo(kind: LesserForge): LimitForge {
  return (github) => {
    const { ejection, rerun, canWrite, botName, pullsInOneProbe, restAfterPollMs, ...required } =
      github;
    return {
      ...required,
      ...(kind === "partial" && { rerun, canWrite }),
      probe: (subjects) =>
        github.probe(subjects).map(async (pending) => {
          const answer = await pending;
          if (!answer.ok) return answer;
          const { queued, behind, rollup, fingerprints, ...probe } = answer.value;
          // One time stands for all that was said, so neither list is ever known to be empty.
          const words = `${probe.updatedAtMs} ${fingerprints.comments} ${fingerprints.reviews}`;
          const value = {
            ...probe,
            rollup: kind === "bare" ? rollup : undefined,
            fingerprints: { comments: words, reviews: words, checks: fingerprints.checks },
          };
          return { ...answer, value };
        }),
      async comments(...request): ReturnType<Forge["comments"]> {
        const answer = await github.comments(...request);
        return answer.ok ? { ok: true, value: answer.value.map(withoutEditor) } : answer;
      },
    };
  };
}

function withoutEditor({ edit, ...comment }: Comment): Comment {
  return { ...comment, edit: edit && { ...edit, by: comment.author } };
}
