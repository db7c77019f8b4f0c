// SHA-256, as FIPS 180-4 gives it. Browsers withhold their own on plain HTTP.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number) =>
  Array.from({ length: number - 2 }, (_, index) => index + 2).every((by) => number % by),
);
/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) >>> 0;
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const rotated = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {ArrayLike<number>} bytes */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const message = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  message.setUint32(padded.length - 4, bytes.length * 8);
  let state = FIRST_STATE;
  for (let start = 0; start < padded.length; start += 64) {
    const block = Array.from({ length: 16 }, (_, index) => message.getUint32(start + index * 4));
    state = compress(state, block);
  }
  return state.flatMap(bytesOf);
}

/**
 * A 32-bit number's bytes, the most significant first.
 * @param {number} word
 */
export const bytesOf = (word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff);

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/**
 * @param {number[]} state
 * @param {number[]} words A block's 16, which grow to 64.
 */
function compress(state, words) {
  for (let at = 16; at < 64; at++) {
    const [x, y] = [words[at - 15], words[at - 2]];
    const early = rotated(x, 7) ^ rotated(x, 18) ^ (x >>> 3);
    const late = rotated(y, 17) ^ rotated(y, 19) ^ (y >>> 10);
    words[at] = (words[at - 16] + early + words[at - 7] + late) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (const [at, word] of words.entries()) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + choice + ROUND_CONSTANTS[at] + word;
    const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
}
