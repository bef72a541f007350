import { findForms } from "./forms.js";
import { ENOUGH, score } from "./score.js";

/** The box that holds the page's sign-up form, if it shows one. */
export function findSignUp() {
  const [best] = findForms()
    .map(({ box, form }) => ({ box, points: score(form) }))
    .sort((a, b) => b.points - a.points);
  return best?.points >= ENOUGH ? best.box : null;
}
