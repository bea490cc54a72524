// Takes Codex's long built-in texts out of a rollout. Wrapper tags stay, because a reader has to recognise them.

import { readFileSync, writeFileSync } from 'node:fs';

const PLACEHOLDER = '[built-in prompt text removed]';
const PROMPT_KEYS = new Set(['base_instructions', 'developer_instructions', 'description', 'body']);
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
/** Some releases append their skills guide to the user's AGENTS.md text. */
const SKILLS_GUIDE = /^(.*?## Skills\n).{300,}?(\n<\/INSTRUCTIONS>)?$/s;

/** The two ends of a text, which are kept. */
interface Ends {
  head: string;
  tail: string;
}

function endsToKeep(text: string, isBuiltIn: boolean, key: string): Ends | undefined {
  if (!isBuiltIn) {
    const [, head, tail = ''] = SKILLS_GUIDE.exec(text) ?? [];
    return head ? { head, tail } : undefined;
  }
  if (text.length <= (key === 'description' ? 80 : 300)) return undefined;
  return { head: /^\s*<[\w ]+>\n?/.exec(text)?.[0] ?? '', tail: /\n?<\/[\w ]+>\s*$/.exec(text)?.[0] ?? '' };
}

function* promptTexts(value: unknown, isBuiltIn = false, key = ''): Generator<[string, Ends]> {
  if (typeof value === 'string') {
    const ends = endsToKeep(value, isBuiltIn, key);
    if (ends) yield [value, ends];
  } else if (value && typeof value === 'object') {
    const isDeveloperMessage = 'role' in value && value.role === 'developer';
    // A review finding has a `body` too.
    const isFinding = 'code_location' in value;
    for (const [name, inner] of Object.entries(value))
      yield* promptTexts(inner, isBuiltIn || isDeveloperMessage || (PROMPT_KEYS.has(name) && !isFinding), name);
  }
}

function blankLine(line: string): string {
  const texts = new Map(promptTexts(JSON.parse(line)));
  return line.replace(JSON_STRING, (token) => {
    const ends = texts.get(JSON.parse(token));
    if (!ends) return token;
    const blanked = (padding: number): string =>
      JSON.stringify(ends.head + PLACEHOLDER + ' '.repeat(padding) + ends.tail);
    const spare = Buffer.byteLength(token) - Buffer.byteLength(blanked(0));
    return spare < 0 ? token : blanked(spare);
  });
}

/** Rewrites the file in place. Every line keeps its length in bytes, so stored offsets stay valid. */
export function blankPrompts(file: string): void {
  const lines = readFileSync(file, 'utf8').split('\n');
  writeFileSync(file, lines.map((line) => line && blankLine(line)).join('\n'));
}
