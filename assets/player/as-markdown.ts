// An answer's markup back as Markdown, so that a copy keeps its lists, code and links.

const WRAPPERS: Record<string, string> = { STRONG: '**', EM: '*', DEL: '~~', CODE: '`' };

const inner = (node: Node): string => [...node.childNodes].map(markdownOf).join('');
const tidy = (text: string): string => text.replace(/^\n+|\s+$/g, '');
const block = (text: string): string => `${tidy(text)}\n\n`;

function list(element: Element): string {
  const items = [...element.children].map((item, index) => {
    const mark = element instanceof HTMLOListElement ? `${element.start + index}. ` : '- ';
    return mark + tidy(inner(item)).replace(/\n(?=.)/g, `\n${' '.repeat(mark.length)}`);
  });
  return `${element.parentElement?.tagName === 'LI' ? '\n' : ''}${block(items.join('\n'))}`;
}

function table({ rows }: HTMLTableElement): string {
  const lines = [...rows].map(({ cells }) => [...cells].map((cell) => inner(cell).replaceAll('|', '\\|')));
  lines.splice(1, 0, lines[0]?.map(() => '---') ?? []);
  return block(lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
}

function markdownOf(node: Node): string {
  // A lone line break stands between blocks, and is no part of the text.
  if (!(node instanceof HTMLElement)) return node.textContent?.replace(/^\n+$/, '') ?? '';
  const { tagName } = node;
  if (node instanceof HTMLAnchorElement)
    return node.textContent === node.getAttribute('href') ? inner(node) : `[${inner(node)}](${node.href})`;
  if (node instanceof HTMLTableElement) return table(node);
  if (tagName === 'UL' || tagName === 'OL') return list(node);
  if (tagName === 'PRE') return block(`\`\`\`\n${node.textContent}\n\`\`\``);
  if (tagName === 'BLOCKQUOTE') return block(tidy(inner(node)).replace(/^/gm, '> '));
  if (tagName === 'H3') return block(`${'#'.repeat(Number(node.className.slice(-1)))} ${inner(node)}`);
  if (tagName === 'P' || tagName === 'HR') return block(tagName === 'P' ? inner(node) : '---');
  const wrapper = WRAPPERS[tagName] ?? '';
  return tagName === 'BR' ? '\n' : wrapper + inner(node) + wrapper;
}

export const asMarkdown = (element: Element): string => tidy(inner(element));
