// Says that the server is at work while the next page or a download is on its way. A large table takes seconds.

function showWaiting(text, className = "notice") {
  Object.assign(document.getElementById("waiting"), { textContent: text, className, hidden: !text });
}

addEventListener("beforeunload", () => showWaiting("Working…"));

// The browser does not tell a page when a download has begun, so the page fetches the file itself.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  showWaiting(`Preparing ${link.download}…`);
  try {
    const reply = await fetch(link.href, { headers: { Accept: "text/plain" } });
    if (!reply.ok) return showWaiting(await reply.text(), "notice bad");
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    showWaiting("");
  } catch {
    showWaiting(NO_ANSWER, "notice bad");
  }
});
