/** What the gate loads first: the detector alone. The rest follows only once a sign-up form is found. */

import { findSignUp } from "./detect.js";

/** @type {Promise<typeof import("../page.js")> | undefined} */
let page;

export function look() {
  const form = findSignUp();
  if (form) page ??= import("../page.js");
  page?.then(({ noticeSignUp }) => noticeSignUp(form));
}

export function stop() {
  page?.then(({ leaveSignUp }) => leaveSignUp());
}
