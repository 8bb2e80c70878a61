// Plays a replay over the page. Without scripts, the link opens the player by itself.
for (const link of document.querySelectorAll("a.watch")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const dialog = document.createElement("dialog");
    const close = document.createElement("button");
    const player = document.createElement("iframe");
    close.textContent = "Close";
    close.addEventListener("click", () => dialog.close());
    player.title = "Replay";
    player.src = link.getAttribute("href") ?? "";
    player.addEventListener("load", () => player.focus());
    dialog.addEventListener("close", () => dialog.remove());
    dialog.append(close, player);
    document.body.append(dialog);
    dialog.showModal();
  });
}
