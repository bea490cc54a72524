export const ownItems = (replay) => replay.turns.filter(({ origin }) => origin === 'own').flatMap(({ items }) => items);
export const textsOf = (items, kind) => items.filter((item) => item.kind === kind).map(({ text }) => text.trim());
export const callsIn = (items) =>
  items.filter(({ kind }) => kind === 'call').flatMap((call) => [call, ...callsIn(call.calls ?? [])]);
export const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
export const squeezed = (text) => text.replace(/\s+/g, '');

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' };

/** What a page says without its script, folded text included. */
export const pageText = (html) =>
  html
    .slice(html.indexOf('<body>'))
    .replace(/<script[\s\S]*?<\/script>|<[^>]*>/g, '')
    .replace(/&\w+;/g, (entity) => ENTITIES[entity]);
