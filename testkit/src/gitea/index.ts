export { type Developer, setUpDeveloper } from "./developer.ts";
export { type Gitea, startGitea } from "./gitea.ts";
export type { GiteaPull, GiteaReview } from "./pull.ts";
export type { GiteaRepository } from "./repository.ts";
