// The browser's Back closes an open dialog before it leaves the screen.
//
// A dialog adds a history entry for the same address. Closing the dialog leaves that entry in
// place, because taking it out is asynchronous and would race with a link followed from the
// dialog. Back skips such an entry instead.

const dialogAddress = () => (history.state?.dialog ? location.href : null);

let leftBehind = dialogAddress();

export function letBackCloseDialog() {
  if (!dialogAddress()) history.pushState({ dialog: true }, "");
  leftBehind = location.href;
}

addEventListener("popstate", () => {
  const wentBack = leftBehind === location.href && !dialogAddress();
  leftBehind = dialogAddress();
  if (!wentBack) return;
  const open = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  if (!open.length) return history.back();
  open.pop()?.close();
  if (open.length) letBackCloseDialog();
});
