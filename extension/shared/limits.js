/** The daemon's limit on a page or file. Checking it here saves sending what would be refused. */
export const MAX_BYTES = 20 * 1024 * 1024;
export const TOO_LARGE = "It is larger than 20 MB, which is more than Smallprint reads.";
