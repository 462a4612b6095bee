export { type DrivenDaemon, driveDaemon } from "./driven-daemon.ts";
export { type Driver, parseDriver } from "./driver-file.ts";
export { homewardDriver } from "./homeward-driver.ts";
