export { setUpDeveloper } from "./developer.ts";
export { type Gitea, startGitea } from "./gitea.ts";
export type { GiteaPull } from "./pull.ts";
