// A page marked data-live fetches itself again each second, for as long as the server marks it so.
async function refresh() {
  const shown = document.querySelector("main[data-live]");
  if (!shown) return;
  try {
    const reply = document.hidden ? null : await fetch(location.origin + location.pathname);
    const fresh = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("main");
    if (fresh && !fresh.isEqualNode(shown) && !shown.querySelector(":active")) shown.replaceWith(fresh);
  } catch {
    // The server is away. It may come back.
  }
  setTimeout(refresh, 1000);
}
setTimeout(refresh, 500);
