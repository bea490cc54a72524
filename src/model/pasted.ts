// Tells what someone pasted into a prompt from what they wrote.

const FENCE = /^\s*(?:```|~~~)/;
const LOG_LINES = [
  /^\s*\[?\d{1,4}[-/.:]\d\d[-/.:]\d\d|^\[[^\]]{1,60}\]\S*\[|^\s*\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE)\b/,
  /^\s*(?:at \S.*[):\d]$|File ".*", line \d|Traceback |\w*(?:Error|Exception)\b.*:|npm (?:ERR|error|warn)|E {2,})/,
  /^(?:\(\w+\) )?(?:\$ |PS [A-Z]:|\S+@\S+.*[$#%>] )|^\S+\.\w+:\d+|[;{}]\s*$|^(?: {4}|\t)\s*[^\s\d*+-]/,
];
/** One such line is a paste by itself. */
const DATA_LINE = /^\s*(?:\[\s*)?\{\s*"[^\n]{150}|^\S{300}/;
const LIST_ITEM = /^ {0,3}(?:[-*•]|\d{1,2}[.)]) \p{L}[\p{L} ,]{8}/u;
const SHORTEST_LOG = 3;

export interface TypedPart {
  text: string;
  /** Fenced code or a log. */
  isPasted: boolean;
}

const isData = (line: string): boolean => DATA_LINE.test(line) && !/^[^\0-\x7f]/.test(line.trimStart());

function looksLogged(line: string): boolean {
  const ends = line.length > 400 ? line.slice(0, 200) + line.slice(-200) : line;
  return !LIST_ITEM.test(ends) && LOG_LINES.some((form) => form.test(ends));
}

/**
 * A log goes on across blank lines, and across one line that directly follows an entry. Where its entries
 * have such second lines, the last one's belongs to it too.
 */
function pastedLines(lines: string[]): boolean[] {
  const isPasted = lines.map(() => false);
  let isFenced = false;
  let entries = 0;
  let secondLines = 0;
  let unmarked = 0;
  let lastEntry = 0;
  for (const [index, line] of lines.entries()) {
    const isFence: boolean = isFenced
      ? FENCE.test(line) || line.endsWith('```')
      : FENCE.test(line) && !/[^`]```$/.test(line);
    isFenced = isFenced !== isFence;
    if (isFenced || isFence || isData(line)) {
      isPasted[index] = true;
      entries = 0;
    } else if (looksLogged(line)) {
      if (entries === 0) {
        unmarked = index;
        secondLines = 0;
      }
      entries++;
      lastEntry = index;
      if (entries < SHORTEST_LOG) continue;
      isPasted.fill(true, unmarked, index + 1);
      unmarked = index;
    } else if (line && index > lastEntry + 1) entries = 0;
    else if (line) isPasted[index] = secondLines++ > 0 && entries >= SHORTEST_LOG;
  }
  return isPasted;
}

/** Joined, the parts are the whole text again. */
export function typedParts(typed: string): TypedPart[] {
  const lines = typed.split(/(?<=\n)/);
  const parts: TypedPart[] = [];
  for (const [index, isPasted] of pastedLines(lines.map((line) => line.trimEnd())).entries()) {
    const last = parts.at(-1);
    const text = lines[index] ?? '';
    if (last?.isPasted === isPasted) last.text += text;
    else parts.push({ text, isPasted });
  }
  return parts;
}
