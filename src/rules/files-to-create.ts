const PATH = String.raw`(?:\.\/)?([\w@.][\w@.+-]{0,100}(?:\/[\w@.+-]{1,100}){0,20}\.[a-z][a-z\d]{0,9})(?![\w/(*<{[-]|\.\w|,? or )`;
/** "Create src/app.ts", "Create a new file app.ts". */
const OBJECT = new RegExp(`^(?:create|创建|新建):? ?(?:(?:an?|the|new|empty|file|module|script) ){0,3}${PATH}`, "i");
/** "Create the User model in src/user.py". */
const PLACE = new RegExp(`^create [^.;:(]{1,120}? (?:in|at|as) ${PATH}`, "i");
/** Without a folder, a name may as well be a product or a property: Next.js, user.name. */
const BARE_NAME =
  /^(?![A-Z]\w*\.js$).*\.(?:[cm]?[jt]sx?|py|r[bs]|go|java|kt|swift|cs|c|cpp|h|php|vue|sh|sql|md|json|ya?ml|toml|html|css)$/;
const NOT_MEANT_TO_STAY = /\b(?:temp(?:orary)?|tmp|throwaway|skipped|if (?:needed|necessary))\b/i;

/** The file that a task's title says to create, as written. It errs on the side of finding none. */
export function fileToCreate(title: string): string | undefined {
  const path = (OBJECT.exec(title) ?? PLACE.exec(title))?.[1];
  if (path === undefined || path.includes("..") || NOT_MEANT_TO_STAY.test(title)) return undefined;
  return BARE_NAME.test(path) || /\/.*\.[a-z\d]+$/.test(path) ? path : undefined;
}
