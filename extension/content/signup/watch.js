/** What the gate loads first: the detector alone. The rest follows only once a sign-up form is found. */

import { findSignUp } from "./detect.js";

/** @type {typeof import("../page.js") | undefined} */
let page;
/** @type {Element | null} */
let form = null;

/** @returns {boolean} Whether the page shows a sign-up form. */
export function look() {
  form = findSignUp();
  if (page) page.noticeSignUp(form);
  else if (form) import("../page.js").then((loaded) => (page = loaded).noticeSignUp(form));
  return form !== null;
}

export function stop() {
  form = null;
  page?.leaveSignUp();
}
