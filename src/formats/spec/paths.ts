export const WORKSPACE_FILE = ".sdd-workspace";
export const MAIN_NAME = "spec-plan.md";
export const PLAN_NAME = /^spec-plan(?:-.*)?\.md$/;

export const isFeatureFolder = (name: string) => name.startsWith("feature_");
