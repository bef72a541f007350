/** @param {string} id */
export const find = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
