// Compares two texts.

/** Where two texts start to differ, and where that ends in each. @param {string} old @param {string} text */
export function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let shared = 0;
  while (start + shared < shorter && old.at(-1 - shared) === text.at(-1 - shared)) shared++;
  return { start, oldEnd: old.length - shared, end: text.length - shared };
}
