// Fake secrets, drawn from a seed when the tests run, so that none is ever committed.

let state = 20_260_101;

function next(below) {
  state = (state * 48_271) % 2_147_483_647;
  return state % below;
}

const drawn = (alphabet) => (length) => Array.from({ length }, () => alphabet[next(alphabet.length)]).join('');

export const hex = drawn('0123456789abcdef');
export const upper = drawn('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567');
export const mixed = drawn('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789');

const WORDS = ['Maple', 'Heron', 'Copper', 'Lantern', 'Thistle', 'Harbor', 'Velvet', 'Juniper'];

/** As a person would choose it. */
export const password = () => `${WORDS[next(8)]}${WORDS[next(8)].toLowerCase()}${100 + next(900)}!`;
export const githubToken = () => `${'ghp'}_${mixed(36)}`;

/** Lines that compress about as well as source code does. */
export const filler = (lines) =>
  Array.from(
    { length: lines },
    (_, line) => `${line}: const ${WORDS[next(8)]} = ${next(1e6)} * offset${next(50)};`,
  ).join('\n');
