import { quickTest } from "../base/quick-test.js";
import { archivedTaskSchema, taskSchema } from "./schema.js";

export const isSoundTask = quickTest(taskSchema);
export const isSoundArchivedTask = quickTest(archivedTaskSchema);
