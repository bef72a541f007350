/** A report comes without its list of clauses, which takes several times as long as the verdict. */

/** @param {import("./types.js").Source} source */
export function lacksClauses({ report }) {
  return report && report.verdict !== "cannot_tell" && !report.clauses.length;
}

/** @param {import("./types.js").Source} source */
export async function loadClauses(source) {
  const { report, withClauses } = source;
  if (report && withClauses && lacksClauses(source)) report.clauses = (await withClauses()).clauses;
}
