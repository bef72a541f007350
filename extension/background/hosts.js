/** Which addresses a page may have Smallprint fetch. An extension cannot resolve names, so this goes by their form. */

const LOCAL_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|private|lan|home|corp|arpa)$/;

/** @type {[number[], number][]} */
const PRIVATE_IPV4 = [
  [[0, 0, 0, 0], 8],
  [[10, 0, 0, 0], 8],
  [[100, 64, 0, 0], 10],
  [[127, 0, 0, 0], 8],
  [[169, 254, 0, 0], 16],
  [[172, 16, 0, 0], 12],
  [[192, 0, 0, 0], 24],
  [[192, 168, 0, 0], 16],
  [[198, 18, 0, 0], 15],
  [[224, 0, 0, 0], 3],
];

/** @param {number[]} octets */
const toNumber = (octets) => octets.reduce((sum, octet) => sum * 256 + octet);

/** @param {string} hostname As `URL` gives it, which has already turned `0x7f.1` and its like into dotted form. */
function isLocal(hostname) {
  // Only 2000::/3 is public. 6to4 (2002::/16) and Teredo (2001:0::/32) wrap an IPv4 address that may not be.
  if (hostname.startsWith("[")) return !/^\[[23][\da-f]{3}:/.test(hostname) || /^\[(2002:|2001:0?:)/.test(hostname);
  if (!/^[\d.]+$/.test(hostname)) return LOCAL_NAME.test(hostname.replace(/\.+$/, ""));
  const address = toNumber(hostname.split(".").map(Number));
  return PRIVATE_IPV4.some(([network, bits]) => address >>> (32 - bits) === toNumber(network) >>> (32 - bits));
}

/**
 * Why an address is not fetched, or null if it may be.
 * @param {string} address
 * @param {string} pageHost The host of the page that links to it, which the user has already chosen to visit.
 */
export function refusal(address, pageHost) {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return "Its address is not a web address.";
  if (url.username || url.password) return "Its address holds a user name or password.";
  if (url.hostname !== pageHost && isLocal(url.hostname)) {
    return "It is on this computer or a private network, which Smallprint does not reach on a page's behalf.";
  }
  return null;
}
