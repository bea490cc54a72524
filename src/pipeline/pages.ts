// The pages around replays. They draw only what has been published already, or nothing of a thread at all.

export { editorPage } from '../render/editor.js';
export { htmlTexts } from '../render/read-back.js';
export type { SiteEntry } from '../render/site/entry.js';
export { drawFeed, drawIndex, embedSnippet } from '../render/site/index.js';
