// Optional: lets a short replay take only the room that it needs.
addEventListener('message', ({ source, data }) => {
  const frame = [...document.querySelectorAll('iframe')].find((each) => each.contentWindow === source);
  if (frame && data.type === 'threadreel:height') frame.height = Math.min(data.height, 800);
});
