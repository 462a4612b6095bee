export { installProgram } from "./install.ts";
export { PROGRAMS } from "./list.ts";
export { programCommand, programFolder } from "./locate.ts";
