import type { Case } from "../harness/case.ts";
import { accessCases } from "./access.ts";
import { activityCases } from "./activity.ts";
import { bindCases } from "./bind.ts";
import { crashCases } from "./crash.ts";
import { createCases } from "./create.ts";
import { detachCases } from "./detach.ts";
import { directoryCases } from "./directory.ts";
import { eventCases } from "./events.ts";
import { invalidRequestCases } from "./invalid.ts";
import { keyCases } from "./key.ts";
import { lifecycleCases } from "./lifecycle.ts";
import { modelCases } from "./model.ts";
import { permissionCases } from "./permission.ts";
import { promptCases } from "./prompt.ts";
import { settleCases } from "./settle.ts";
import { snapshotCases } from "./snapshot.ts";
import { turnCases } from "./turn.ts";
import { validRequestCases } from "./valid.ts";
import { wakeCases } from "./wake.ts";

/** In the order in which they run. Each makes its own sessions, so any of them can run alone. */
export const allCases: Case[] = [
  ...accessCases,
  ...snapshotCases,
  ...activityCases,
  ...promptCases,
  ...keyCases,
  ...wakeCases,
  ...detachCases,
  ...createCases,
  ...directoryCases,
  ...bindCases,
  ...lifecycleCases,
  ...turnCases,
  ...eventCases,
  ...permissionCases,
  ...validRequestCases,
  ...invalidRequestCases,
  ...settleCases,
  ...crashCases,
  ...modelCases,
];
