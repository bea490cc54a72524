// The XML-like elements that Codex and its clients wrap text in. They are not XML: nothing inside is escaped.

/** The name of the element that spans the whole text. */
export function enclosingTag(whole: string): string | undefined {
  const trimmed = whole.trim();
  const tag = /^<([\w-]+)[\s>]/.exec(trimmed)?.[1]?.toLowerCase();
  return tag && trimmed.slice(-tag.length - 3).toLowerCase() === `</${tag}>` ? tag : undefined;
}

export function between(source: string, tag: string): string | undefined {
  const [start, end] = [source.indexOf(`<${tag}>`), source.lastIndexOf(`</${tag}>`)];
  return start >= 0 && end > start ? source.slice(start + tag.length + 2, end).trim() : undefined;
}
