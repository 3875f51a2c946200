// A game as a short code. `core/games/codes.py` reads it.

const BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** @param {number[]} bytes */
function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit += 1) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return [24, 16, 8, 0].map((shift) => (~sum >>> shift) & 255);
}

/** @param {number[]} bytes */
function inBase32(bytes) {
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const groups = bits.match(/.{1,5}/g) ?? [];
  return groups.map((group) => BASE_32[parseInt(group.padEnd(5, "0"), 2)]).join("");
}

/**
 * @param {SavedData} given
 * @param {Progress} progress
 */
function shortCode({ code, game, deals }, { deal, moves, code_name, attempt, after_debrief }) {
  const heading = [game.name, code.options, deals[deal].seed, code_name, attempt, +after_debrief];
  const bytes = [...new TextEncoder().encode(`${JSON.stringify(heading)}\n`)];
  for (let first = 0; first < moves.length; first += code.per_byte) {
    const some = moves.slice(first, first + code.per_byte);
    bytes.push(some.reduceRight((packed, move) => packed * game.buttons.length + move, 0));
  }
  return code.start + inBase32([...bytes, ...crc32(bytes)]) + code.end;
}
