// Tests that call the source directly see the same environment as those that start the program.
import { ENV } from "./repo.js";

for (const name of Object.keys(process.env)) {
  if (/^(?:GIT|CI$|CI_|XDG_|JENKINS_|TF_BUILD|TEAMCITY_|NODE_EXTRA_|FORCE_COLOR)/.test(name)) delete process.env[name];
}
Object.assign(process.env, ENV);
