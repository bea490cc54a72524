// Quotes need no setting. This only makes Eleventy use the same folders as Hugo.
export default function (config) {
  config.addGlobalData('layout', 'post.liquid');
  config.addPassthroughCopy({ static: '.' });
  return { dir: { input: 'content', includes: '../_includes', output: 'public' } };
}
