/**
 * What is stored is keyed by a hash, so that storage holds no list of addresses.
 * @param {unknown[]} parts
 */
export async function digest(...parts) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)))).toHex();
}
