const SHOWN_CHARACTERS = 160;

export function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Where two JSON values differ. A list gives its first difference only, because the rest follow from it. */
export function differences(expected: unknown, actual: unknown, place = ''): string[] {
  if (Array.isArray(expected) && Array.isArray(actual)) {
    for (let index = 0; index < Math.max(expected.length, actual.length); index++) {
      const found = differences(expected[index], actual[index], `${place}[${index}]`);
      if (found.length) return found;
    }
    return [];
  }
  if (isRecord(expected) && isRecord(actual))
    return Object.keys({ ...expected, ...actual }).flatMap((key) =>
      differences(expected[key], actual[key], place ? `${place}.${key}` : key),
    );
  return expected === actual ? [] : [`${place}: expected ${show(expected)}, got ${show(actual)}`];
}
