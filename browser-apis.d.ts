// In every browser that the manifest admits, but not yet in TypeScript's own declarations.
interface Uint8Array {
  toBase64(): string;
  toHex(): string;
}
declare const navigation: EventTarget;
