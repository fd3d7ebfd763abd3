import { quickTest } from "../../base/quick-test.js";
import { featureSchema } from "./schema.js";

export const isSoundFeature = quickTest(featureSchema);
