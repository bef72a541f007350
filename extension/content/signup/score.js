/** Weighs the evidence that a form creates an account. docs/sign-up.md gives the figures. */

import { WORDS } from "./words.js";

export const ENOUGH = 3;

/** @param {import("./forms.js").Form} form */
export function score({ fields, buttons, heading, names, text, page }) {
  const typed = fields.filter(({ type, words }) => !["checkbox", "radio"].includes(type) && !WORDS.captcha.test(words));
  const count = (/** @type {RegExp} */ words) =>
    typed.filter((field) => words.test(`${field.words} ${field.autocomplete}`)).length;
  // Card codes and the like are masked too.
  const passwords = typed.filter(({ type, words }) =>
    type === "password" ? !WORDS.otherSecret.test(words) : WORDS.password.test(words),
  );
  const others = typed.filter((field) => field.type !== "password" && !passwords.includes(field));
  const says = (/** @type {string} */ words) => Number(WORDS.signUp.test(words)) - Number(WORDS.logIn.test(words));
  const providers = buttons.filter((label) => WORDS.provider.test(label));
  const own = buttons.filter((label) => !providers.includes(label));
  // One form can hold both a login and a registration, each with its button.
  const main = (passwords.length > 1 ? own.find((label) => says(label) > 0) : undefined) ?? own[0] ?? "";
  const consents = WORDS.consent.test(text);
  const autocompletes = (/** @type {string} */ token) =>
    passwords.some(({ autocomplete }) => autocomplete.includes(token));
  const ticksTerms = fields.some(({ type, words }) => type === "checkbox" && WORDS.terms.test(words));
  const repeatsEmail = others.some(({ words }) => WORDS.email.test(words) && WORDS.again.test(words));
  const asksProfile = fields.some(({ words }) => WORDS.profile.test(words));
  const purpose = `${main} ${heading} ${names}`;
  const opensAccount = WORDS.opensAccount.test(`${main} · ${heading}`);

  /** @type {[boolean | number, number][]} */
  const evidence = [
    [says(main), 3],
    [says(main) > 0 && WORDS.account.test(main), 1],
    [says(heading), 1.5],
    [opensAccount && says(main) === 0 && says(heading) > 0, 1.5],
    [WORDS.either.test(heading), 2],
    [WORDS.either.test(page), 0.5],
    [says(names) > 0, 1.5],
    // Sites often style both forms with the classes of their login.
    [says(names) < 0 && says(main) <= 0, -1.5],
    [says(page), 1],
    [says(main) === 0 && own.some((label) => says(label) > 0) && !own.some((label) => says(label) < 0), 1],
    [consents || ticksTerms, 1.5],
    [ticksTerms, 0.5],
    [WORDS.bySigningUp.test(text), 1],
    [says(heading) === 0 && says(text) > 0, 0.5],
    [repeatsEmail, 1],
    [asksProfile, 1],
    [WORDS.hasAccount.test(text), 1.5],
    [WORDS.hasNoAccount.test(text), -1],
    [count(WORDS.personal) > 0, 1],
  ];
  if (passwords.length) {
    const recovers = [main, heading, ...passwords.map(({ words }) => words)].some((words) =>
      WORDS.recovery.test(words),
    );
    evidence.push(
      [true, 1],
      [passwords.length > 1, 3],
      [autocompletes("new-password"), 1.5],
      [autocompletes("current-password"), -1],
      [count(WORDS.choose) > 0 || WORDS.choose.test(`${heading} ${names}`), 1],
      [count(WORDS.personal) > 0, 1],
      [others.length > 1, 1],
      [others.length > 2, 1.5],
      [others.length === 0, -2],
      [WORDS.forgot.test(text), -1],
      [says(typed.map(({ words }) => words).join(" ")), 1],
      [WORDS.passwordRules.test(text), 1],
      [count(WORDS.email) > 0 && others.some(({ words }) => WORDS.username.test(words) && !WORDS.email.test(words)), 1],
      // A login nearly always says so somewhere.
      [!WORDS.forgot.test(text) && !WORDS.logIn.test(`${purpose} ${page}`), 0.5],
      [recovers && says(main) <= 0, -4],
    );
  } else {
    const asksWho = others.some(({ type, words }) => /email|tel/.test(type) || WORDS.identity.test(words));
    const aboutAccount = WORDS.account.test(`${purpose} ${text}`);
    // A mailing list seldom asks this much, or has a page to itself.
    const goesFurther =
      asksProfile || repeatsEmail || count(WORDS.username) > 0 || (says(page) > 0 && !WORDS.mailing.test(page));
    evidence.push(
      [!asksWho && !providers.length, -3],
      [providers.length > 0 && consents, 2.5],
      [providers.some((label) => says(label) > 0), 2.5],
      [providers.length > 0 && providers.every((label) => says(label) < 0), -1],
      [count(WORDS.username) > 0 && count(WORDS.email) > 0 && others.length > 1, 1],
      [!aboutAccount && !providers.length && !consents && !goesFurther, -3],
      [
        !opensAccount &&
          WORDS.mailing.test(aboutAccount || count(WORDS.username) > 0 ? purpose : `${purpose} ${text} ${page}`),
        -10,
      ],
      [!opensAccount && (typed.some(({ type }) => type === "textarea") || WORDS.contact.test(purpose)), -4],
      [count(WORDS.payment) > 1, -3],
      [WORDS.recovery.test(purpose), -4],
    );
  }
  return evidence.reduce((sum, [present, weight]) => sum + Number(present) * weight, 0);
}
