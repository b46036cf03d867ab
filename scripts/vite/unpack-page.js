// The only plain script in udf-playground.html. It unpacks the site, and starts it.
const files = Array.from(document.querySelectorAll('script[data-path]'), async (element) => {
  const { body } = await fetch(`data:;base64,${element.textContent}`);
  const unpacked = body?.pipeThrough(new DecompressionStream('gzip'));
  const headers = { 'Content-Type': element.getAttribute('data-type') ?? '' };
  element.remove();
  return [
    element.getAttribute('data-path'),
    URL.createObjectURL(await new Response(unpacked, { headers }).blob()),
  ];
});
globalThis.packedFiles = Object.fromEntries(await Promise.all(files));
await import(globalThis.packedFiles?.['main.js'] ?? '');
