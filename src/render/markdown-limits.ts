const LONGEST_MARKDOWN = 200_000;
/** Forty levels of quotes or lists, or a wall of brackets or emphasis marks. */
const DEEP_NESTING =
  /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){40}|^[ \t]{160}[ \t]*[-*+\d]|\[{100}|(?:\*{1,3}[^*\s]{1,20} ){200}|(?:_{1,3}[^_\s]{1,20} ){200}/m;
const MOST_MARKS_IN_A_PARAGRAPH = 3000;

/** marked overflows the stack on deep nesting, and takes quadratic time on unclosed marks. Such text is shown plain. */
export function isTooDeep(markdown: string): boolean {
  if (markdown.length > LONGEST_MARKDOWN || DEEP_NESTING.test(markdown)) return true;
  if (markdown.length <= MOST_MARKS_IN_A_PARAGRAPH) return false;
  return markdown
    .split('\n\n')
    .some((paragraph) => (paragraph.match(/[*_[~]/g)?.length ?? 0) > MOST_MARKS_IN_A_PARAGRAPH);
}
