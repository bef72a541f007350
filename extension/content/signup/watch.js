/** What the gate loads first: the detector alone. The rest follows only once a sign-up form is found. */

import { findSignUp } from "./detect.js";

/** @type {[typeof import("../page.js"), typeof import("./documents.js")] | undefined} */
let loaded;
/** @type {Element | null} */
let form = null;

/** @returns {boolean} Whether the page shows a sign-up form. */
export function look() {
  form = findSignUp();
  if (loaded) announce(loaded);
  else if (form)
    Promise.all([import("../page.js"), import("./documents.js")]).then((both) => announce((loaded = both)));
  return form !== null;
}

/** @param {NonNullable<typeof loaded>} modules */
function announce([{ noticeSignUp }, { planFor }]) {
  noticeSignUp(form && planFor(form));
}

export function stop() {
  form = null;
  loaded?.[0].leaveSignUp();
}
